import { unmatched } from '../../diagnostics/multiset.ts';
import { isTestCode, mayHoldTests } from '../../edits/file-kinds.ts';
import { type Assertion, assertionsIn, gainedWords } from './assertions.ts';
import type { Comparison } from './compare.ts';
import type { Lineage } from './pair.ts';
import type { Piece } from './parse.ts';
import { shareFound, type Words, wordsIn } from './words.ts';

const CARRIED_ON = 0.75;
const REWRITE_ASSERTIONS = 5;
const IDLE_NAME = /^(console|log|print\w*|puts|fmt|Print\w*|Logf?|pass|_)$/;
const EXPECTS_ERROR = /throw|rejects|raises|warns/i;

/** The tests, helpers and scripts that assert less than they did. */
export function weakenedTests(comparison: Comparison): Piece[] {
  const { lineages, sharedIn } = comparison;
  const edited = [...lineages.filter(({ heirs }) => heirs.length > 0), ...outsideTests(comparison)].filter(
    ({ old, heirs }) => old.body !== heirs[0]?.body,
  );
  if (edited.length === 0) return [];

  const moved = gainedAssertions(comparison);
  // Tests that became one are judged as one, and so only once.
  const merged = Map.groupBy(edited, ({ old, heirs }) => heirs[0] ?? old);
  return [...merged].flatMap(([test, group]) => {
    const [old, now] = [group.map(({ old }) => old), [...new Set(group.flatMap(({ heirs }) => heirs))]];
    const [had, has] = [old.flatMap(assertionsIn), now.flatMap(assertionsIn)];
    const own = gainedWords(old, now);
    // Words that stay behind as a bare call, or in a line that only prints, assert nothing.
    const hasCarrier = unmatched(had, has, textOf).length > 0 || usesNewName(own, old);
    const gained = hasCarrier ? [own, sharedIn(test.path)] : [];
    return assertsLess(had, has, moved, gained) ? [test] : [];
  });
}

function usesNewName(gained: Words, old: Piece[]): boolean {
  const known = new Set(old.flatMap((piece) => [...wordsIn(piece).keys()]));
  return [...gained].some(([word, weight]) => weight === 1 && !known.has(word) && !IDLE_NAME.test(word));
}

/** Helpers, and scripts that assert with no test around it. A helper may go when tests that used it do. */
function outsideTests({ files, lineages }: Comparison): Lineage[] {
  const gutted = new Set(lineages.flatMap(({ old, heirs }) => (heirs.length === 0 ? [old.path] : [])));
  return files.flatMap(({ before, after }) => {
    if (!before || !isTestCode(before.rest.path) || gutted.has(after?.rest.path ?? before.rest.path))
      return [];
    const isScript = before.tests.length === 0 && mayHoldTests(before.rest.path);
    if (!after) return isScript ? [{ old: before.rest, heirs: [] }] : [];
    return [{ old: before.rest, heirs: [after.rest, ...(isScript ? after.tests : [])] }];
  });
}

function gainedAssertions({ files, ancestorsOf }: Comparison): Set<string> {
  const gained = (now: Piece, old: Piece[]): Assertion[] =>
    now.body === old[0]?.body ? [] : unmatched(old.flatMap(assertionsIn), assertionsIn(now), textOf);
  const all = files.flatMap(({ before, after }) =>
    after
      ? [
          gained(after.rest, before ? [before.rest] : []),
          ...after.tests.map((test) => gained(test, ancestorsOf(test))),
        ]
      : [],
  );
  return new Set(all.flat().map(textOf));
}

/**
 * An assertion may be edited, move to another test (`moved`), or have its words carried on by a helper, a table or a
 * wider assertion (`gained`).
 */
function assertsLess(old: Assertion[], now: Assertion[], moved: Set<string>, gained: Words[]): boolean {
  const lost = unmatched(now, old, textOf).filter(({ text }) => !moved.has(text));
  const added = unmatched(old, now, textOf);
  // One `assert.throws` or `pytest.raises` takes the place of catching an error and looking it over.
  if (
    added.some(({ text }) => EXPECTS_ERROR.test(text)) &&
    lost.some(({ text }) => /exception|err|fail/i.test(text))
  )
    return false;
  // A rewrite may check more with fewer assertions.
  if (lost.length <= REWRITE_ASSERTIONS && sizeOf(added.filter(({ isLoose }) => !isLoose)) > sizeOf(lost))
    return false;
  const unexplained = lost.filter(({ words }) => shareFound(words, gained) < CARRIED_ON);
  const exact = (assertions: Assertion[]): number => assertions.filter(({ isLoose }) => !isLoose).length;
  return (unexplained.length > 0 && lost.length > added.length) || exact(unexplained) > exact(added);
}

function sizeOf(assertions: Assertion[]): number {
  return new Set(assertions.flatMap(({ words }) => [...words.keys()])).size;
}

function textOf({ text }: Assertion): string {
  return text;
}
