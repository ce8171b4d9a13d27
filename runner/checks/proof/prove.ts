import type { ChangedFile, Insights, TestProof } from '../../../core/protocol/evidence.ts';
import { someOf } from '../../../core/protocol/text.ts';
import type { JobContext } from '../../jobs/context.ts';
import { withEntries } from '../../secrets/mask.ts';
import { unmatched } from '../diagnostics/multiset.ts';
import { isPathOf, type TestCase, titleOf } from '../diagnostics/parser.ts';
import { compare } from '../judge.ts';
import { mayRunTests, narrowed } from '../order.ts';
import type { CheckRun } from '../run-checks.ts';
import { type PlanRun, runOf, runPlan } from '../run-plan.ts';
import { isCode, isTestFile } from './test-files.ts';
import { sourcesOf, type Trial } from './trial.ts';
import { namesAll } from './vanished.ts';

const MAX_PROOFS = 100;

type Outcome = TestProof['before'];

/** A test that the change added or edited. Without `test` it stands for a whole check, whose tool names none. */
interface Subject {
  path: string;
  run: CheckRun;
  test?: TestCase;
}

/** Runs the change's tests on the base's code, to show whether they fail without the change. */
export async function proveTests(trial: Trial, job: JobContext): Promise<Pick<Insights, 'proofs' | 'gaps'>> {
  const subjects = await changedTests(trial);
  const separable = subjects.filter(({ path }) => isTestFile(path));
  const isBroken = trial.results.some(({ verdict, blocking }) => blocking && verdict === 'regressed');
  const onBase = separable.length > 0 && !isBroken ? await runOnBase(trial, separable, job) : undefined;

  const proofs = subjects.slice(0, MAX_PROOFS).map((subject): TestProof => {
    const { path, run, test } = subject;
    const old = runOf(trial.before, run.name);
    const without = onBase && isTestFile(path) ? runOf(onBase, run.name) : undefined;
    const name = test?.name ?? `The check "${run.name}" as a whole`;
    return { path, name, before: outcomeOf(subject, old, without), after: outcomeOf(subject, old, run) };
  });
  const inline = [...new Set(subjects.filter(({ path }) => !isTestFile(path)).map(({ path }) => path))];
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

async function changedTests(trial: Trial): Promise<Subject[]> {
  const runs = trial.after.checks.filter(
    (run) => mayRunTests(run) && (run.ending === 'passed' || run.ending === 'failed'),
  );
  const isEdited = ({ status, lines }: ChangedFile) =>
    status !== 'deleted' && lines && lines.added + lines.removed > 0;
  const edited = trial.changed.filter((file) => isEdited(file) && isTestFile(file.path) && isCode(file.path));
  // Rust keeps most tests beside the code.
  const files = trial.changed.filter(({ path }) => isTestFile(path) || path.endsWith('.rs'));
  if (runs.length === 0 || !files.some(isEdited)) return [];

  const [was, is] = await sourcesOf(trial, files);
  return runs.flatMap((run): Subject[] => {
    const { tests, ran } = run.reading;
    const [first] = edited;
    if (tests.length === 0 || !namesAll(run))
      return first && (ran !== undefined || /test|spec/i.test(run.name)) ? [{ path: first.path, run }] : [];

    const oldTests = runOf(trial.before, run.name)?.reading.tests ?? [];
    const added = new Set(unmatched(oldTests, tests, ({ name }) => titleOf(name)));
    return tests.flatMap((test) => {
      const source = is.find(test);
      const old = source && was.find({ ...test, path: undefined });
      const isChanged =
        added.has(test) ||
        (old &&
          String(old.words) !== String(source.words) &&
          String(was.find(test)?.words) !== String(source.words));
      const file = edited.find(({ path }) => isPathOf(test.path ?? test.name, path));
      const path =
        source?.path ?? file?.path ?? (!test.path && edited.length === 1 ? first?.path : undefined);
      return path && (isChanged || file?.path === test.name) ? [{ path, run, test }] : [];
    });
  });
}

async function runOnBase(
  { repository, plan, checkpoint, changed, after }: Trial,
  subjects: Subject[],
  job: JobContext,
): Promise<PlanRun> {
  const { mirror } = repository;
  const raw = await mirror.git.rawList([
    'diff-tree',
    '-r',
    '--raw',
    '-z',
    checkpoint.startTree,
    checkpoint.tree,
  ]);
  const entries = raw.flatMap((rawPath, at) => {
    const [, mode = '', , blob = ''] = raw[at - 1]?.split(' ') ?? [];
    return at % 2 === 1 && isTestFile(rawPath) ? [{ mode, blob, rawPath }] : [];
  });
  if (changed.every(({ path, from = path }) => isTestFile(path) && isTestFile(from))) return after;

  const tree = await withEntries(mirror, checkpoint.startTree, entries);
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
