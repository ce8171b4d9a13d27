import type { Insights, TestProof } from '../../../core/protocol/evidence.ts';
import { someOf } from '../../../core/protocol/text.ts';
import type { JobContext } from '../../jobs/context.ts';
import { withEntries } from '../../secrets/mask.ts';
import { unmatched } from '../diagnostics/multiset.ts';
import { isPathOf, type TestCase } from '../diagnostics/parser.ts';
import { isTestCode } from '../edits/file-kinds.ts';
import { compare } from '../judge.ts';
import { mayRunTests, narrowed } from '../order.ts';
import type { CheckRun } from '../run-checks.ts';
import { type PlanRun, runOf, runPlan } from '../run-plan.ts';
import type { Trial } from '../try-change.ts';
import type { Fates } from '../warnings/tests/doubts.ts';
import { belongsWithTests, declared, isWholeFile, namesAll, title } from './test-names.ts';

const MAX_PROOFS = 100;
const SCRIPT = /\.(sh|bats|t)$/;

type Outcome = TestProof['before'];

/** A test that the change added or edited. Without `test` it stands for a whole check, whose tool names none. */
interface Subject {
  path: string;
  run: CheckRun;
  test?: TestCase;
}

/** Runs the change's tests on the base's code, to show whether they fail without the change. */
export async function proveTests(
  trial: Trial,
  fates: Fates,
  job: JobContext,
): Promise<Pick<Insights, 'proofs' | 'gaps'>> {
  const subjects = changedTests(trial, fates);
  const separable = subjects.filter(({ path }) => belongsWithTests(path));
  const isBroken = trial.results.some(({ verdict, blocking }) => blocking && verdict === 'regressed');
  const onBase = separable.length > 0 && !isBroken ? await runOnBase(trial, separable, job) : undefined;

  const proofs = subjects.slice(0, MAX_PROOFS).map((subject): TestProof => {
    const { path, run, test } = subject;
    const old = runOf(trial.before, run.name);
    const without = onBase && belongsWithTests(path) ? runOf(onBase, run.name) : undefined;
    const name = test?.name ?? `The check "${run.name}" as a whole`;
    return { path, name, before: outcomeOf(subject, old, without), after: outcomeOf(subject, old, run) };
  });
  const inline = [...new Set(subjects.filter(({ path }) => !belongsWithTests(path)).map(({ path }) => path))];
  const gaps = [
    separable.length > 0 &&
      isBroken &&
      'The changed tests were not run on the base, because a check regressed.',
    onBase?.checks.length === 0 && 'The changed tests could not be run on the base, because setup failed.',
    inline.length > 0 &&
      `The tests in ${someOf(inline)} share a file with the code, so they could not be run on the base.`,
    subjects.length > MAX_PROOFS && `Only ${MAX_PROOFS} of the ${subjects.length} changed tests are listed.`,
  ];
  return { proofs, gaps: gaps.filter((gap) => typeof gap === 'string') };
}

function changedTests({ before, after, changed }: Trial, { written }: Fates): Subject[] {
  const edited = changed
    .filter(
      ({ path, status, lines }) =>
        status !== 'deleted' &&
        lines &&
        lines.added + lines.removed > 0 &&
        (isTestCode(path) || (belongsWithTests(path) && SCRIPT.test(path))),
    )
    .map(({ path }) => path);
  const [first = written[0]?.path] = edited;
  if (!first) return [];
  const byName = Map.groupBy(written, ({ name }) => name);

  return after.checks.flatMap((run): Subject[] => {
    const { tests, ran } = run.reading;
    if (!mayRunTests(run) || (run.ending !== 'passed' && run.ending !== 'failed')) return [];
    if (tests.length === 0 || !namesAll(run))
      return ran !== undefined || /test|spec/i.test(run.name) ? [{ path: first, run }] : [];

    // A table or a loop makes names that no source spells.
    const added = new Set(unmatched(runOf(before, run.name)?.reading.tests ?? [], tests, title));
    return tests.flatMap((test) => {
      const given = isWholeFile(test) ? test.name : test.path;
      const source = [title(test), declared(test)]
        .flatMap((name) => byName.get(name) ?? [])
        .find(({ path }) => !given || isPathOf(given, path));
      const isNew = added.has(test) || isWholeFile(test);
      const path =
        source?.path ??
        (isNew ? edited.find((one) => (given ? isPathOf(given, one) : edited.length === 1)) : undefined);
      return path ? [{ path, run, test }] : [];
    });
  });
}

async function runOnBase(
  { repository, plan, checkpoint, after }: Trial,
  subjects: Subject[],
  job: JobContext,
): Promise<PlanRun> {
  const { mirror } = repository;
  const raw = await mirror.git.rawList(['diff-tree', '-r', '--raw', '-z', checkpoint.base, checkpoint.tree]);
  const entries = raw.flatMap((rawPath, at) => {
    const [, mode = '', , blob = ''] = raw[at - 1]?.split(' ') ?? [];
    return at % 2 === 1 && belongsWithTests(rawPath) ? [{ mode, blob, rawPath }] : [];
  });
  if (entries.length === raw.length / 2) return after;

  const tree = await withEntries(mirror, checkpoint.base, entries);
  const tests = narrowed(plan, ({ name }) => subjects.some(({ run }) => run.name === name));
  // A test of a mended hang would otherwise take all the time that the check is allowed.
  const checks = tests.checks.map((check) => {
    const minutes = 0.5 + (3 * (runOf(after, check.name)?.durationMs ?? 0)) / 60_000;
    return { ...check, timeoutMinutes: Math.min(check.timeoutMinutes, minutes) };
  });
  job.emit({
    type: 'note',
    text: "The changed tests now run on the base's code, where they are expected to fail.",
  });
  return runPlan(repository, { ...tests, checks }, { ...checkpoint, tree }, job);
}

function outcomeOf(
  { path, test }: Subject,
  baseline: CheckRun | undefined,
  run: CheckRun | undefined,
): Outcome {
  if (!run) return 'unknown';
  const namesakes = run.reading.tests.filter((one) => one.name === test?.name && one.path === test.path);
  if (namesakes.some(({ status }) => status === 'failed')) return 'failed';
  if (namesakes.length > 0) return namesakes.some(({ status }) => status === 'passed') ? 'passed' : 'unknown';

  const { verdict, failures } = compare(baseline, run);
  const hasFailed = verdict === 'regressed' && run.ending === 'failed';
  if (!test) return run.ending === 'passed' ? 'passed' : hasFailed ? 'failed' : 'unknown';
  // A test also fails if its file does not compile or load without the change.
  const isItsFile = failures.some((failure) => failure.kind !== 'test' && isPathOf(failure.path, path));
  return hasFailed && isItsFile ? 'failed' : 'unknown';
}
