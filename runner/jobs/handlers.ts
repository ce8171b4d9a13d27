import type { JobType } from '../../core/protocol/jobs.ts';
import { agent } from './agent.ts';
import { baseline } from './baseline.ts';
import { checkPlan } from './check-plan.ts';
import { checks } from './checks.ts';
import { commit } from './commit.ts';
import { addTests, confirm } from './confirm.ts';
import type { Handler } from './context.ts';
import { detach } from './detach.ts';
import { forget } from './forget.ts';
import { handover } from './handover.ts';
import { checkResolution, integrate } from './integrate.ts';
import { leftOut } from './left-out.ts';
import { merge } from './merge.ts';
import { prepare } from './prepare.ts';
import { push } from './push.ts';
import { release } from './release.ts';
import { run } from './run.ts';
import { scope } from './scope.ts';
import { suggest } from './suggest.ts';
import { verify } from './verify.ts';

export const jobHandlers: { [T in JobType]: Handler<T> } = {
  'prepare@1': prepare,
  'left-out@1': leftOut,
  'baseline@1': baseline,
  'agent@1': agent,
  'checks@1': checks,
  'scope@1': scope,
  'verify@1': verify,
  'confirm@1': confirm,
  'add-tests@1': addTests,
  'commit@1': commit,
  'merge@1': merge,
  'check-plan@1': checkPlan,
  'integrate@1': integrate,
  'check-resolution@1': checkResolution,
  'run@1': run,
  'suggest@1': suggest,
  'push@1': push,
  'handover@1': handover,
  'detach@1': detach,
  'forget@1': forget,
  'release@1': release,
};
