import type { Remark } from '../../../core/protocol/common.ts';
import { plural, someOf } from '../../../core/protocol/text.ts';
import { followRenames } from '../diagnostics/compare.ts';
import { unmatched } from '../diagnostics/multiset.ts';
import { type TestCase, titleOf } from '../diagnostics/parser.ts';
import type { CheckRun } from '../run-checks.ts';
import { runOf } from '../run-plan.ts';
import type { Fates } from '../warnings/tests/doubts.ts';
import { isTestFile } from './test-files.ts';
import { likeness } from './test-source.ts';
import { sourcesOf, type Trial } from './trial.ts';

const ALIKE = 0.5;
/** Each is set against each new test. */
const MAX_PAIRED = 1000;

const didRun = ({ status }: TestCase): boolean => status !== 'skipped';
const fullName = ({ path = '', name }: TestCase): string => `${path}\n${name}`;
const title = ({ name }: TestCase): string => titleOf(name);
/** Without the part that a table adds in pytest and Go. */
const declared = (test: TestCase): string => title(test).replace(/^(\w+)[[/].*/s, '$1');

/** node:test names a file that declares no test as if it were one. */
const isWholeFile = ({ name }: TestCase): boolean => /^\S+\.[cm]?[jt]sx?$/.test(name);

/** Warns of tests that ran at the baseline and no longer do, unless reading the change has told of them. */
export async function vanishedTests(trial: Trial, { doubted, heirs }: Fates): Promise<Remark[]> {
  const pairs = trial.results.flatMap(({ name, verdict }) => {
    const [old, run] = [runOf(trial.before, name), runOf(trial.after, name)];
    // A run that broke or was cut short says nothing of the tests that it did not reach.
    const isWhole =
      run &&
      !run.lost &&
      (run.ending === 'empty' || (verdict !== 'regressed' && verdict !== 'skipped' && verdict !== 'flaky'));
    return old && isWhole ? [{ old, run }] : [];
  });
  const [named, counted] = [
    pairs.filter(({ old }) => namesAll(old)),
    pairs.filter(({ old }) => !namesAll(old)),
  ];

  const follow = (text: string): string => followRenames(text, trial.renames);
  const old = named.flatMap((pair) => pair.old.reading.tests).filter(didRun);
  const now = trial.after.checks.flatMap(({ reading }) => reading.tests);
  const origins = new Map<TestCase, TestCase>(
    old.map((test) => [
      {
        ...test,
        path: test.path && follow(test.path),
        name: isWholeFile(test) ? follow(test.name) : test.name,
      },
      test,
    ]),
  );
  let [gone, fresh] = [[...origins.keys()], now.filter(didRun)];
  for (const key of [fullName, title])
    [gone, fresh] = [unmatched(fresh, gone, key), unmatched(gone, fresh, key)];

  const nowSkipped = now.filter((test) => !didRun(test));
  const missing = unmatched(nowSkipped, gone, title);
  const skipped = unmatched(missing, gone, fullName);
  const running = new Set(now.filter(didRun).map(declared));
  const livesOn = (test: TestCase) => heirs.get(declared(test))?.every((name) => running.has(name));
  const others = counted.flatMap((pair) => pair.old.reading.tests);
  const removed = await withoutRenamed(
    missing.filter((test) => !livesOn(test)).map((test) => origins.get(test) ?? test),
    unmatched(others, fresh, title),
    trial,
  );

  const sum = (side: 'old' | 'run'): number =>
    counted.reduce((all, pair) => all + (pair.old.reading.ran ? (pair[side].reading.ran ?? 0) : 0), 0);
  const fewer = counted.some(({ run }) => run.reading.ran === undefined && run.reading.tests.length > 0)
    ? 0
    : sum('old') - sum('run') - Math.max(0, heirs.size - new Set([...heirs.values()].flat()).size);
  function warn(code: string, lead: string, tests: TestCase[]): Remark[] {
    const names = tests.filter((test) => !doubted.has(declared(test))).map(({ name }) => name.slice(-200));
    return names.length > 0 ? [{ code, message: `${lead}: ${someOf(names)}.` }] : [];
  }
  return [
    ...warn('tests.removed', 'These tests ran on the base, and no longer do', removed),
    ...warn('tests.skipped', 'These tests ran on the base, and are now skipped', skipped),
    ...(fewer > 0 && doubted.size === 0
      ? [
          {
            code: 'tests.removed',
            message: `The checks ran ${plural(fewer, 'test')} fewer than on the base.`,
          },
        ]
      : []),
  ];
}

/** Some reporters name only the tests that fail, and count the rest. */
export function namesAll({ reading: { tests, ran = 0 } }: CheckRun): boolean {
  return tests.some(({ status }) => status === 'passed') || ran === tests.filter(didRun).length;
}

/**
 * A test was renamed if a new one has much the same body. A name that is in no file was made by a table or a loop,
 * and is given the benefit of the doubt.
 */
async function withoutRenamed(gone: TestCase[], fresh: TestCase[], trial: Trial): Promise<TestCase[]> {
  if (gone.length === 0 || fresh.length === 0) return gone;
  const [was, is] = await sourcesOf(
    trial,
    trial.changed.toSorted((a, b) => Number(isTestFile(b.path)) - Number(isTestFile(a.path))),
  );
  const touched = new Set(trial.changed.flatMap(({ path, from = path }) => [path, from]));
  const hasTestEdits = trial.changed.some(({ path }) => isTestFile(path));
  const candidates = new Set(fresh.slice(0, MAX_PAIRED).map((test) => ({ test, source: is.find(test) })));

  return gone.filter((test, index) => {
    if (index >= MAX_PAIRED) return true;
    const source = was.find(test);
    const mayBeMade = test.path ? [...touched].some((path) => path.endsWith(test.path ?? '')) : hasTestEdits;
    const open = [...candidates].filter((other) => isWholeFile(test) || !isWholeFile(other.test));
    const match = source
      ? (open.find((other) => other.source && likeness(source, other.source) >= ALIKE) ??
        open.find((other) => !other.source || titleOf(other.test.name).match(/^\w+[[/]/)))
      : open.find((other) => mayBeMade || !other.source);
    return !match || !candidates.delete(match);
  });
}
