import type { Finding } from './review.ts';

/** A request for the person to read and submit. Until they do, these are only a model's words. */
export function followUpRequest({ title, path, line, quote, why }: Finding): string {
  return `Fix: ${title}\n\nA review found this at ${path}:${line}, and nobody has verified it.\n\n${quote}\n\n${why}`;
}
