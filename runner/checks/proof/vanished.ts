import type { Remark } from '../../../core/protocol/common.ts';
import { plural, someOf } from '../../../core/protocol/text.ts';
import { followRenames } from '../diagnostics/compare.ts';
import { unmatched } from '../diagnostics/multiset.ts';
import { isPathOf, type TestCase } from '../diagnostics/parser.ts';
import type { CheckRun } from '../run-checks.ts';
import { runOf } from '../run-plan.ts';
import type { Trial } from '../try-change.ts';
import type { Fates } from '../warnings/tests/doubts.ts';
import { belongsWithTests, declared, didRun, isWholeFile, namesAll, title } from './test-names.ts';

type Pair = { old: CheckRun; run: CheckRun };

/** A name in the source, such as `adds %i`, from which a table or a loop makes others. */
const TEMPLATE = /[%$]|^a test$/;

const fullName = ({ path = '', name }: TestCase): string => `${path}\n${name}`;

/** Warns of tests that ran at the baseline and no longer do, unless reading the change has told of them. */
export function vanishedTests(trial: Trial, fates: Fates): { warnings: Remark[]; gaps: string[] } {
  const pairs = trial.results.flatMap(({ name, verdict }) => {
    const [old, run] = [runOf(trial.before, name), runOf(trial.after, name)];
    // A run that broke says nothing of the tests that it did not reach.
    const isWhole = run?.ending === 'empty' || !['regressed', 'skipped', 'flaky'].includes(verdict);
    return old && run && isWhole ? [{ old, run }] : [];
  });
  const {
    named = [],
    counted = [],
    cut = [],
  } = Object.groupBy(pairs, ({ old }) => (old.lost ? 'cut' : namesAll(old) ? 'named' : 'counted'));

  const follow = (text: string): string => followRenames(text, trial.renames);
  const now = trial.after.checks.flatMap(({ reading }) => reading.tests);
  let fresh = now.filter(didRun);
  let gone: TestCase[] = named
    .flatMap(({ old }) => old.reading.tests.filter(didRun))
    .map((test) => ({
      ...test,
      path: test.path && follow(test.path),
      name: isWholeFile(test) ? follow(test.name) : test.name,
    }));
  for (const key of [fullName, title])
    [gone, fresh] = [unmatched(fresh, gone, key), unmatched(gone, fresh, key)];

  const missing = unmatched(
    now.filter((test) => !didRun(test)),
    gone,
    title,
  );
  const livesOn = successors(trial, fates, now.filter(didRun), fresh);
  function warn(code: string, lead: string, tests: TestCase[]): Remark[] {
    const names = tests
      .filter((test) => !fates.doubted.has(declared(test)))
      .map(({ name }) => name.slice(-200));
    return names.length > 0
      ? [{ code, message: `These tests ran on the base, and ${lead}: ${someOf(names)}.` }]
      : [];
  }
  return {
    warnings: [
      ...warn(
        'tests.removed',
        'no longer do',
        missing.filter((test) => !livesOn(test)),
      ),
      ...warn('tests.skipped', 'are now skipped', unmatched(missing, gone, fullName)),
      ...fewerTests(counted, fates),
    ],
    gaps: cut.map(
      ({ old }) => `The output of ${old.name} is too long to tell whether all its tests still run.`,
    ),
  };
}

/** Gives a function that tells whether a test whose name is gone runs under another. `fresh` are the new names. */
function successors(
  { changed }: Trial,
  { heirs, names }: Fates,
  running: TestCase[],
  fresh: TestCase[],
): (test: TestCase) => boolean {
  const [runs, tables] = [new Set(running.map(declared)), new Set(fresh.map(declared))];
  const inherited = new Set([...heirs.values()].flat());
  const candidates = fresh.filter((test) => !isWholeFile(test));
  let made = candidates.filter((test) => !names.has(title(test)) || inherited.has(title(test))).length;
  let any = candidates.length;
  const hasMade = made > 0;
  const edited = changed.flatMap(({ path, from = path }) => [path, from]).filter(belongsWithTests);

  return (test) => {
    if (heirs.get(declared(test))?.every((name) => runs.has(name) || (hasMade && TEMPLATE.test(name))))
      return true;
    if (tables.has(title(test))) return true;
    const path = isWholeFile(test) ? test.name : test.path;
    if (names.has(title(test)) || !edited.some((one) => !path || isPathOf(path, one))) return false;
    // No source spells this name, so all that can be asked is that a new one took its place.
    return isWholeFile(test) ? fresh.length > 0 : (path ? any-- : made--) > 0;
  };
}

function fewerTests(pairs: Pair[], { doubted, heirs }: Fates): Remark[] {
  const merged = Math.max(0, heirs.size - new Set([...heirs.values()].flat()).size);
  const lost = pairs.map(({ old, run }) => (old.reading.ran ?? 0) - (run.reading.ran ?? 0));
  const fewer = lost.reduce((sum, count) => sum + count, -merged);
  return fewer > 0 && doubted.size === 0
    ? [{ code: 'tests.removed', message: `The checks ran ${plural(fewer, 'test')} fewer than on the base.` }]
    : [];
}
