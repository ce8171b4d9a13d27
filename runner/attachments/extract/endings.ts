/** The exit codes of the program that extracts a document's text. Node uses those up to 14 itself. */
export const ENDINGS = { read: 0, unreadable: 1, cut: 20, blank: 21, locked: 22, overLimit: 23 };
export type Ending = keyof typeof ENDINGS;

/** For one document. */
export const LIMITS = { ms: 60_000, memoryBytes: 2 ** 30, chars: 10_000_000 };
