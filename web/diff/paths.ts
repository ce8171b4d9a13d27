const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r' };

/** Undoes git's C-style quoting, which writes what is not ASCII as octal bytes of UTF-8. */
export function unquote(path: string): string {
  if (!path.startsWith('"')) return path;
  return path
    .slice(1, -1)
    .replace(/((?:\\[0-7]{3})+)|\\(.)/g, (_, octal: string | undefined, char: string) => {
      if (!octal) return ESCAPES[char] ?? char;
      const bytes = Uint8Array.from(octal.slice(1).split('\\'), (digits) => Number.parseInt(digits, 8));
      return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
    });
}

/**
 * The path in `a/PATH b/PATH`. Spaces make the two halves ambiguous, but they are equally long.
 * They differ only in a rename, which names its paths in headers of its own.
 */
export function headerPath(pair: string): string {
  return unquote(pair.slice(Math.ceil(pair.length / 2))).slice('b/'.length);
}
