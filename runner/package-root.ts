import { join } from 'node:path';

/** A path in the installed package. This file and every bundle lie one folder below its root. */
export function inPackage(...parts: string[]): string {
  return join(import.meta.dirname, '..', ...parts);
}
