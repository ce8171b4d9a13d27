/** Models change indentation. */
export function squeeze(code: string): string {
  return code.replace(/\s+/g, '');
}

/** They also copy the numbers and signs that they were shown. */
export function unmarked(quote: string): string {
  return quote.replace(/^ *\d* [-+ ]|^[-+]/gm, '');
}
