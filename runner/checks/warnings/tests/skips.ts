import type { Comparison } from './compare.ts';
import { DEFUSES, DIALECTS } from './dialects.ts';
import type { Piece } from './parse.ts';

/** The tests that gained a way not to run, and the rest of each file in which a whole suite did. */
export function skippedTests({ files, ancestorsOf }: Comparison): Piece[] {
  const restOf = new Map(files.map(({ before }) => [before?.rest.path, before?.rest]));
  return files.flatMap(({ before, after }) => {
    if (!after) return [];
    const { rest, tests } = after;
    const { skip, focus, mayStop } = DIALECTS[rest.language];
    const certain = focus ? [skip, focus] : [skip];

    const skipped = tests.filter((test) => {
      const old = ancestorsOf(test);
      const marks = old.length > 0 ? [...certain, mayStop, DEFUSES] : certain;
      return marks.some((mark) => count(mark, [test]) > count(mark, old));
    });

    // A mark may come along with a test from another file, or move from each test to their suite.
    const ancestors = tests.flatMap(ancestorsOf);
    const sources = new Set([before?.rest, ...ancestors.map(({ path }) => restOf.get(path))]);
    const oldRests = [...sources].filter((piece) => piece !== undefined);
    const isSuiteSkipped =
      (ancestors.length > 0 ? [...certain, mayStop] : certain).some(
        (mark) =>
          count(mark, [rest]) > count(mark, oldRests) &&
          count(mark, [rest, ...tests]) > count(mark, [...oldRests, ...ancestors]),
      ) || ancestors.some(({ constraint }) => rest.constraint && constraint !== rest.constraint);
    return isSuiteSkipped ? [rest, ...skipped] : skipped;
  });
}

function count(mark: RegExp, pieces: Piece[]): number {
  return pieces.reduce((sum, { code }) => sum + (code.match(mark)?.length ?? 0), 0);
}
