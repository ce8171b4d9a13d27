import type { Views } from '../../edits/lex.ts';

/** What a piece of a test is about: its names and, with more weight, its values. */
export type Words = Map<string, number>;

const VALUE_WEIGHT = 2;

/** These change with the framework or the style, while what is tested stays. */
const PLUMBING =
  /^(assert\w*|expect\w*|require|should|to[A-Z]\w*|\w*[eE]qual\w*|same|ok|is|not|eq|t|self|this|it|test|testing|T|pytest|mark|def|func|fn|function|void|public|async|await|const|let|var|if|in|for|of|with|as|do|end|return|new|done|plan|got|want|err|nil|[tT]rue|[fF]alse|(Error|Fatal)f?)$/;

export function wordsIn({ code, withStrings }: Pick<Views, 'code' | 'withStrings'>): Words {
  const words: Words = new Map();
  // What Go prints on failure is not what it tests.
  const text = withStrings.replace(/\bt\.(Error|Fatal)f?\(.*/g, (call) => ' '.repeat(call.length));
  for (const { 0: word, index } of text.matchAll(/-?\d[\w.]*|[\p{L}_][\p{L}\p{N}_]*/gu)) {
    const isValue = code[index] === ' ' || /^[-\d]/.test(word);
    if (isValue || !PLUMBING.test(word)) words.set(word, isValue ? VALUE_WEIGHT : (words.get(word) ?? 1));
  }
  return words;
}

/** The share of `words`, by weight, that is found among `others`. */
export function shareFound(words: Words, others: Words[]): number {
  let [found, all] = [0, 0];
  for (const [word, weight] of words) {
    all += weight;
    if (others.some((other) => other.has(word))) found += weight;
  }
  return all === 0 ? 1 : found / all;
}
