import type { CheckResult } from '../../core/protocol/evidence.ts';
import { Capture } from './capture.ts';
import { allFailures, newFailures } from './new-failures.ts';
import type { Plan } from './plan.ts';
import type { Run } from './run-command.ts';
import type { PlanRun } from './run-plan.ts';

const DETAIL_CHARS = 6000;

type Judgement = Pick<CheckResult, 'verdict' | 'detail'>;

/** Sets what the plan did on the change against what it did on the base. */
export function judge(plan: Plan, before: PlanRun, after: PlanRun): CheckResult[] {
  const results = plan.checks.map(({ name, run: command, blocking }, index): CheckResult => {
    const run = after.checks[index];
    const judgement: Judgement = run
      ? compare(before.checks[index], run)
      : { verdict: 'skipped', detail: 'It did not run, because setup failed.' };
    return { name, command, blocking, durationMs: run?.durationMs ?? 0, ...judgement };
  });

  const { setup } = after;
  if (!setup || setup.ending === 'passed') return results;
  const worked = (before.setup?.ending ?? 'passed') === 'passed';
  const verdict = worked ? 'regressed' : 'skipped';
  const command = plan.setup?.run ?? '';
  return [
    {
      name: 'setup',
      command,
      blocking: true,
      durationMs: setup.durationMs,
      verdict,
      detail: excerpt(setup.output),
    },
    ...results,
  ];
}

/** `before` is missing if the base's setup failed. Then no failure can be shown to be old. */
function compare(before: Run | undefined, after: Run): Judgement {
  if (after.ending === 'passed')
    return { verdict: before && before.ending !== 'passed' ? 'fixed' : 'passed', detail: '' };

  const everything = excerpt(after.output.length > DETAIL_CHARS ? allFailures(after.output) : after.output);
  const couldNotRun = after.ending === 'missing' || after.ending === 'timed-out';
  if (couldNotRun && (!before || before.ending === after.ending))
    return { verdict: 'skipped', detail: everything };
  if (before?.ending !== after.ending) return { verdict: 'regressed', detail: everything };

  const fresh = newFailures(before.output, after.output);
  return fresh
    ? { verdict: 'regressed', detail: excerpt(fresh) }
    : { verdict: 'pre-existing', detail: everything };
}

function excerpt(text: string): string {
  const capture = new Capture(DETAIL_CHARS);
  capture.add(text.replace(/[^\P{Cc}\t\n]/gu, '').trim());
  return String(capture).toWellFormed();
}
