import { posix } from 'node:path';
import type { CheckResult } from '../../core/protocol/evidence.ts';
import { digest } from '../support/digest.ts';
import { keyOf, newDiagnostics, type Renames, signatureOf } from './diagnostics/compare.ts';
import { describe, excerpt, importHint, MAX_DESCRIBED } from './diagnostics/describe.ts';
import { blameEnvironment, mayPass } from './diagnostics/environment.ts';
import type { Diagnostic } from './diagnostics/parser.ts';
import { read } from './diagnostics/read.ts';
import { mayRunTests } from './order.ts';
import type { Plan } from './plan.ts';
import type { CheckRun } from './run-checks.ts';
import { type PlanRun, runOf } from './run-plan.ts';

/** An output this short is clearer whole than as the lines of it that look like failures. */
const SHORT_CHARS = 3000;

export interface Comparison {
  verdict: CheckResult['verdict'];
  /** The new ones if it regressed. */
  failures: Diagnostic[];
  /** What is said before them. */
  lead?: string;
  /** Shown in their place. */
  output?: string;
}

export interface Judging {
  renames?: Renames;
  /** A second run of the checks that seemed to regress. */
  again?: PlanRun;
  /** The files of the change's tree, among which an unresolved import is looked for. */
  paths?: string[];
}

/** Sets what the plan did on the change against what it did on the base. */
export function judge(
  plan: Plan,
  before: PlanRun,
  after: PlanRun,
  { renames, again, paths }: Judging = {},
): CheckResult[] {
  const results = plan.checks.map(({ name, run: command, blocking }): CheckResult => {
    const [old, run, rerun] = [before, after, again].map((side) => side && runOf(side, name));
    const facts = { name, command, blocking, durationMs: run?.durationMs ?? 0 };
    if (!run) return { ...facts, verdict: 'skipped', detail: 'It did not run, because setup failed.' };
    const first = compare(old, run, renames);
    const isRetried = first.verdict === 'regressed' && rerun;
    return {
      ...facts,
      ...inWords(isRetried ? reconcile(first, compare(old, rerun, renames), run) : first, paths, plan.folder),
    };
  });

  const { setup } = after;
  if (!setup || setup.ending === 'passed') return results;
  const failures = read(setup.output).diagnostics;
  const worked = (before.setup?.ending ?? 'passed') === 'passed';
  // Setup has a network, so a host that it cannot reach is one that the change named.
  const passing = failures.filter((failure) => mayPass([failure]));
  const lead = blameEnvironment(passing, []).cause;
  const verdict = worked && !lead ? 'regressed' : 'skipped';
  const facts = {
    name: 'setup',
    command: plan.setup?.run ?? '',
    blocking: true,
    durationMs: setup.durationMs,
  };
  return [{ ...facts, ...inWords({ verdict, failures, lead, output: excerpt(setup.output) }) }, ...results];
}

/** `before` is missing if the base's setup failed. Then no failure can be shown to be old. */
export function compare(before: CheckRun | undefined, after: CheckRun, renames?: Renames): Comparison {
  const { ending, reading } = after;
  if (ending === 'passed') {
    const hadFailed = before && before.ending !== 'passed' && before.ending !== 'empty';
    return { verdict: hadFailed ? 'fixed' : 'passed', failures: [] };
  }
  if (ending !== 'failed') {
    const verdict = !before || before.ending === ending ? 'skipped' : 'regressed';
    const lead = {
      empty: 'No test ran.',
      missing: 'A program is missing.',
      'timed-out': 'It did not end in time.',
    }[ending];
    return { verdict, failures: [], lead, output: after.output };
  }

  const fresh = before ? newDiagnostics(before.reading, reading, renames) : [];
  const isOld = before?.ending === 'failed' && fresh.length === 0;
  const failures = fresh.length > 0 ? fresh : reading.diagnostics;
  const base = before && (before.ending === 'passed' ? [] : before.reading.diagnostics);
  const { cause, others } = blameEnvironment(failures, base);
  if (cause && others.length === 0) return { verdict: 'skipped', failures, lead: cause };

  const isAllOfIt = (isOld || before?.ending !== 'failed') && failures.length <= MAX_DESCRIBED;
  const output =
    !isExplained(failures) && isAllOfIt && after.output.length < SHORT_CHARS ? after.output : undefined;
  return { verdict: isOld ? 'pre-existing' : 'regressed', failures: others, output };
}

/** A compiler or a linter says the same twice, unless another check disturbed it. Time that ran out is not spent again. */
export function deservesRerun({ verdict, failures }: Comparison, run: CheckRun): boolean {
  const isCertain = run.ranAlone && failures.some(({ kind }) => kind === 'static');
  return verdict === 'regressed' && run.ending === 'failed' && !isCertain;
}

function reconcile(first: Comparison, second: Comparison, run: CheckRun): Comparison {
  if (second.verdict === 'skipped') return first;
  if (second.verdict === 'regressed') {
    const repeated = new Set(second.failures.map(keyOf));
    const failures = first.failures.filter((failure) => repeated.has(keyOf(failure)));
    return failures.length > 0 && isExplained(failures) === isExplained(first.failures)
      ? { ...first, failures }
      : first;
  }
  // A linter may have read what the tests beside it wrote.
  if (!run.ranAlone && !mayRunTests(run)) return second;
  const when = run.ranAlone
    ? 'when it was run again'
    : 'when it was run again, with no other check beside it';
  return { ...first, verdict: 'flaky', lead: `This did not fail ${when}:` };
}

function isExplained(failures: Diagnostic[]): boolean {
  return failures.some(({ kind }) => kind !== 'text');
}

/** A tool names files from the folder that it runs in, and the fixer works from the repository's top. */
function fromTheTop(failures: Diagnostic[], folder: string, paths: Set<string>): Diagnostic[] {
  return failures.map((failure) => {
    const path = posix.join(folder, failure.path ?? '');
    const name = failure.name === failure.path ? path : failure.name;
    return paths.has(path) ? { ...failure, path, name } : failure;
  });
}

function inWords(
  { verdict, failures, lead, output }: Comparison,
  paths?: string[],
  folder = '',
): Pick<CheckResult, 'verdict' | 'detail' | 'signature'> {
  if (verdict === 'passed' || verdict === 'fixed') return { verdict, detail: '' };
  const placed = folder ? fromTheTop(failures, folder, new Set(paths)) : failures;
  const said =
    output === undefined
      ? describe(placed, paths)
      : [
          output,
          ...placed.slice(0, MAX_DESCRIBED).flatMap((failure) => importHint(failure, paths) || []),
        ].join('\n');
  const signature = failures.length > 0 ? signatureOf(failures) : digest(lead ?? '');
  return { verdict, detail: [lead, said.trim()].filter(Boolean).join('\n'), signature };
}
