import type { Claim } from '../../protocol/review.ts';

export function describeClaim({ id, path, line, title, quote, why }: Claim & { id: string }): string {
  return `${id}. ${path}:${line}: ${title}\nCode: ${quote}\n${why}`;
}
