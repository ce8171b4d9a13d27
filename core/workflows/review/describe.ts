import type { Finding } from '../../protocol/review.ts';

type Described = Pick<Finding, 'id' | 'path' | 'line' | 'title' | 'quote' | 'why' | 'removed'>;

export function describeClaim({ id, path, line, title, quote, why, removed }: Described): string {
  return `${id}. ${path}:${line}: ${title}\n${removed ? 'Code that the change removed' : 'Code'}: ${quote}\n${why}`;
}
