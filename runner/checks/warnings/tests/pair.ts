import type { Piece } from './parse.ts';
import { shareFound, type Words, wordsIn } from './words.ts';

/** A test of the base, and what carries it on: none, one, or the few that it was split into. */
export interface Lineage {
  old: Piece;
  heirs: Piece[];
}

const ALIKE = 0.75;
const ALIKE_WITH_ONE_NAME = 0.4;
const ALIKE_WHEN_SPLIT = 0.95;
const MAX_PARTS = 4;
/** Bounds the search for one test's heir, which keeps the whole linear. */
const MAX_CANDIDATES = 30;

/**
 * Follows tests through moves, renames, edits, splits and merges.
 * `sharedIn` gives the words that a file gained outside its tests, where helpers and tables go.
 */
export function pairTests(before: Piece[], after: Piece[], sharedIn: (path: string) => Words): Lineage[] {
  const lineages: Lineage[] = [];
  let [lost, fresh] = [before, after];
  const keys: ((test: Piece) => string)[] = [
    ({ path, name, body }) => `${path}\0${name}\0${body}`,
    ({ name, body }) => `${name}\0${body}`,
    ({ body }) => body,
    ({ path, name }) => `${path}\0${name}`,
  ];
  for (const keyOf of keys) {
    const waiting = Map.groupBy(fresh.toReversed(), keyOf);
    lost = lost.filter((old) => {
      const heir = waiting.get(keyOf(old))?.pop();
      if (heir) lineages.push({ old, heirs: [heir] });
      return !heir;
    });
    fresh = [...waiting.values()].flat();
  }
  if (lost.length === 0) return lineages;

  const index = indexByWord(fresh, lineages);
  return [...lineages, ...lost.map((old) => ({ old, heirs: heirsOf(old, index, sharedIn) }))];
}

interface Candidate {
  test: Piece;
  words: Words;
}

/** A test that was already there is found only by the words that it gained. */
function indexByWord(fresh: Piece[], paired: Lineage[]): Map<string, Candidate[]> {
  const edited = paired.flatMap(({ old, heirs: [test] }) =>
    test && test.body !== old.body ? [{ test, had: wordsIn(old) }] : [],
  );
  const index = new Map<string, Candidate[]>();
  for (const { test, had } of [...fresh.map((test) => ({ test, had: new Map() })), ...edited]) {
    const candidate = { test, words: wordsIn(test) };
    const gained = [...candidate.words.keys()].filter((word) => !had.has(word));
    for (const key of had.size > 0 ? gained : [...gained, `name ${test.name}`]) {
      if (!index.has(key)) index.set(key, []);
      index.get(key)?.push(candidate);
    }
  }
  return index;
}

function extendsName(test: Piece, old: Piece): boolean {
  return test.name === old.name || (test.path === old.path && test.name.startsWith(old.name));
}

function heirsOf(old: Piece, index: Map<string, Candidate[]>, sharedIn: (path: string) => Words): Piece[] {
  const words = wordsIn(old);
  const rarestFirst = [`name ${old.name}`, ...words.keys()]
    .map((key) => index.get(key) ?? [])
    .sort((a, b) => a.length - b.length);
  const candidates = [...new Set(rarestFirst.flatMap((list) => list.slice(0, MAX_CANDIDATES)))].slice(
    0,
    MAX_CANDIDATES,
  );

  const chosen: Candidate[] = [];
  let best = 0;
  while (chosen.length < MAX_PARTS) {
    const [next] = candidates
      .map((candidate) => ({
        candidate,
        share: shareFound(
          words,
          [candidate, ...chosen].flatMap((one) => [one.words, sharedIn(one.test.path)]),
        ),
      }))
      .sort((a, b) => b.share - a.share);
    if (!next || next.share <= best) break;
    chosen.push(next.candidate);
    best = next.share;
    const enough =
      chosen.length > 1
        ? ALIKE_WHEN_SPLIT
        : extendsName(next.candidate.test, old)
          ? ALIKE_WITH_ONE_NAME
          : ALIKE;
    if (best >= enough) return chosen.map(({ test }) => test);
  }
  return [];
}
