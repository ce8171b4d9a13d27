import { createHash } from 'node:crypto';

/** A short name for some content, safe as a file name. */
export function digest(content: string): string {
  return createHash('sha256').update(content).digest('hex').slice(0, 20);
}
