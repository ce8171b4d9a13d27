import type { SuggestionSource } from '../../core/protocol/suggestion.ts';
import { isGenerated } from '../checks/edits/file-kinds.ts';
import { type Git, splitRawList } from '../git/git.ts';
import { readTexts } from '../git/read-texts.ts';
import { hiddenPaths } from '../secrets/hidden-paths.ts';
import { holdsSecret } from './screen.ts';

const KNOWLEDGE = /^\.sluice\/knowledge\/.*\.md$/;
const MOST = { knowledge: 4, file: 8 };
const EXCERPT_CHARS = 3000;
const MAX_FILE_BYTES = 256 * 1024;
const MAX_LISTING_BYTES = 1024 * 1024;

const TERMS = { question: 8, request: 4 };
const QUESTION_WEIGHT = 3;
const FILLER =
  /^(about|after|also|and|any|are|before|can|could|does|each|for|from|have|how|into|many|much|must|need|not|only|should|that|the|them|then|there|they|this|use|used|want|what|when|where|which|who|why|will|with|would|yes|you|your)$/;

export interface Excerpt extends SuggestionSource {
  kind: keyof typeof MOST;
  path: string;
  text: string;
}

interface Candidate {
  rawPath: string;
  blob: string;
  score: number;
}

/** The parts of a tree that bear most on a question. The same tree and words always give the same bundle. */
export async function buildBundle(
  git: Git,
  tree: string,
  words: Record<keyof typeof TERMS, string>,
  secrets: string[],
): Promise<Excerpt[]> {
  const asked = termsOf(words.question, TERMS.question);
  const terms = [...new Set([...asked, ...termsOf(words.request, TERMS.request)])];
  const candidates = await eligibleFiles(git, tree);
  for (const term of terms) {
    const holders = await filesHolding(git, tree, term);
    // A word that few files hold says more about them.
    const weight = (asked.includes(term) ? QUESTION_WEIGHT : 1) / Math.log2(2 + holders.size);
    for (const file of candidates)
      file.score +=
        weight * (Number(holders.has(file.rawPath)) + Number(file.rawPath.toLowerCase().includes(term)));
  }

  const ranked = candidates.toSorted((a, b) => b.score - a.score);
  const chosen = [
    ...ranked.filter(({ rawPath }) => KNOWLEDGE.test(rawPath)).slice(0, MOST.knowledge),
    ...ranked.filter(({ rawPath, score }) => score > 0 && !KNOWLEDGE.test(rawPath)).slice(0, MOST.file),
  ];
  const texts = await readTexts(
    git,
    chosen.map(({ blob }) => blob),
  );
  const bundle: Excerpt[] = [];
  for (const { rawPath, blob } of chosen) {
    const [path, text] = [Buffer.from(rawPath, 'latin1').toString(), texts.get(blob)];
    if (!text || text.includes('\0') || (await holdsSecret(path, text, secrets))) continue;
    bundle.push({ kind: KNOWLEDGE.test(path) ? 'knowledge' : 'file', path, text: excerptOf(text, terms) });
  }
  return bundle;
}

function termsOf(text: string, most: number): string[] {
  const all = new Set(text.toLowerCase().match(/[\p{L}\p{N}_]{3,40}/gu));
  return [...all].filter((word) => !FILLER.test(word)).slice(0, most);
}

/** Plain files only, so no link or submodule is followed. */
async function eligibleFiles(git: Git, tree: string): Promise<Candidate[]> {
  const hidden = hiddenPaths();
  return (await git.rawList(['ls-tree', '-r', '-l', '-z', tree])).flatMap((line) => {
    const [, blob, size, rawPath] = /^100\d+ blob (\S+) +(\d+)\t(.*)$/s.exec(line) ?? [];
    if (!blob || !rawPath || Number(size) > MAX_FILE_BYTES) return [];
    return hidden.includes(rawPath) || isGenerated(rawPath) ? [] : [{ rawPath, blob, score: 0 }];
  });
}

async function filesHolding(git: Git, tree: string, term: string): Promise<Set<string>> {
  const { bytes } = await git.upTo(MAX_LISTING_BYTES, ['grep', '-IilzF', '-e', term, tree], [0, 1]);
  return new Set(splitRawList(bytes).map((name) => name.slice(tree.length + 1)));
}

/** Of a long file, the part around the first of the terms that it holds. */
function excerptOf(text: string, terms: string[]): string {
  if (text.length <= EXCERPT_CHARS) return text;
  const lower = text.toLowerCase();
  const hit = terms.map((term) => lower.indexOf(term)).find((index) => index >= 0) ?? 0;
  const start = Math.max(0, hit - EXCERPT_CHARS / 3);
  return `[Only a part of this file is shown.]\n${text.slice(start, start + EXCERPT_CHARS).toWellFormed()}`;
}
