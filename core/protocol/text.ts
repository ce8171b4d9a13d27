/** At most about `limit` characters from the start. A cut is stated in the text. */
export function keepStart(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit).toWellFormed()}… [${text.length - limit} more characters left out]`;
}

/** At most about `limit` characters from the end. A cut is stated in the text. */
export function keepEnd(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `[${text.length - limit} earlier characters left out] …${text.slice(-limit).toWellFormed()}`;
}

// Controls other than tab and line feed, and the marks that reorder what a reader sees.
const HIDDEN = /[^\P{Cc}\t\n]|[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/gu;

/** Spells out the characters that a terminal would obey or that would reorder a line. */
export function reveal(text: string): string {
  return text.replace(HIDDEN, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(ms < 10_000 ? 1 : 0)} s`;
  return `${Math.round(ms / 60_000)} min`;
}

/** The first few names, and how many more there are. */
export function someOf(names: string[], shown = 5): string {
  return names.slice(0, shown).join(', ') + (names.length > shown ? ` and ${names.length - shown} more` : '');
}

export function byteSize(bytes: number): string {
  if (bytes < 1024) return plural(bytes, 'byte');
  const [amount, unit] = bytes < 2 ** 20 ? [bytes / 1024, 'KiB'] : [bytes / 2 ** 20, 'MiB'];
  return `${amount.toFixed(amount < 10 ? 1 : 0)} ${unit}`;
}
