import type { CheckResult } from '../../core/protocol/evidence.ts';
import { keepStart } from '../../core/protocol/text.ts';
import { baselineOf } from '../checks/baseline.ts';
import { inspectChange } from '../checks/inspect.ts';
import { changesOutside } from '../checks/outside-folder.ts';
import { readPlan } from '../checks/plan.ts';
import { proveTests } from '../checks/proof/prove.ts';
import { findUncovered } from '../checks/proof/uncovered.ts';
import { vanishedTests } from '../checks/proof/vanished.ts';
import { tryChange } from '../checks/try-change.ts';
import { alteredTests } from '../review/kept-tests.ts';
import type { Handler } from './context.ts';
import { refusedHostNotices } from './notices.ts';
import { openCheckpoint } from './open-checkpoint.ts';

/** What one prompt has room for. The details are stored beside the request, in a row of bounded size. */
const DETAIL_CHARS_IN_ALL = 60_000;

function withinRoom(results: CheckResult[]): CheckResult[] {
  const share = Math.floor(DETAIL_CHARS_IN_ALL / results.filter(({ detail }) => detail).length);
  return results.map((result) => ({ ...result, detail: keepStart(result.detail, share) }));
}

export const checks: Handler<'checks@1'> = async ({ repo, checkpoint, kept }, job) => {
  const repository = await openCheckpoint({ repo, checkpoint }, job);
  const { mirror } = repository;
  const plan = await readPlan(mirror.git, checkpoint.base, checkpoint.folder);

  const before = await baselineOf(repository, plan, checkpoint, job);
  const inspection = inspectChange(mirror, plan, checkpoint);
  const changes = inspection.then(({ changed }) => changed);
  const [trial, { warnings, fates, changed: _, ...read }] = await Promise.all([
    tryChange({ repository, plan, checkpoint, before }, changes, job),
    inspection,
  ]);
  warnings.push(...(await changesOutside(mirror.git, plan, checkpoint)));
  warnings.push(...(await alteredTests(mirror.git, checkpoint.tree, kept)));
  const vanished = vanishedTests(trial, fates);
  warnings.push(...vanished.warnings);
  const proved = await proveTests(trial, fates, job);
  const covered = await findUncovered(trial);
  const insights = {
    ...read,
    ...proved,
    ...covered,
    gaps: [read, vanished, proved, covered].flatMap(({ gaps }) => gaps),
  };
  return {
    evidence: { tree: checkpoint.tree, checks: withinRoom(trial.results), warnings, insights },
    notices: refusedHostNotices(trial.after.setup?.refusedHosts ?? []),
  };
};
