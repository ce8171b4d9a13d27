import { fail } from '../../core/protocol/reasons.ts';
import { keepEnd } from '../../core/protocol/text.ts';
import type { FileStep } from '../../core/protocol/workflow-file.ts';
import { DEFAULT_TIMEOUT_MINUTES } from '../checks/config.ts';
import { readPlan } from '../checks/plan.ts';
import { runCommand } from '../checks/run-command.ts';
import { openGateway } from '../network/open-gateway.ts';
import { bindValues } from '../workflows/bind-values.ts';
import { readWorkflow } from '../workflows/read.ts';
import { whenThereIsRoom } from './capacity.ts';
import type { Handler } from './context.ts';
import { refusedHostNotices } from './notices.ts';
import { openCheckpoint } from './open-checkpoint.ts';
import { inWorkplace, saveWork } from './workplace.ts';

const KEPT_OUTPUT_CHARS = 20_000;

/** The command is read here, from the base commit, so the control plane cannot name one. */
export const run: Handler<'run@1'> = async ({ repo, checkpoint, workflow, at, values }, job) => {
  const repository = await openCheckpoint({ repo, checkpoint }, job);
  const { git } = repository.mirror;
  const file = await readWorkflow(git, checkpoint.base, workflow);
  const step = at.reduce<unknown>((part, key) => Reflect.get(Object(part), key), file) as
    | FileStep
    | undefined;
  if (typeof step?.run !== 'string') fail('workflow.invalid', `it has no command at ${at.join('.')}`);

  const { allowFailure, timeoutMinutes = DEFAULT_TIMEOUT_MINUTES } = step;
  const plan = await readPlan(git, checkpoint.base, checkpoint.folder);
  const command = { name: 'run', blocking: true, timeoutMinutes, ...bindValues(step.run, values) };
  return whenThereIsRoom('checks', plan, job, () =>
    inWorkplace(repository, plan, { repo, checkpoint, access: 'write' }, job, async (place) => {
      const gateway = await openGateway({ registries: true, allow: place.site.allow });
      place.lease.beginWork(job.work);
      // It can reach the network and edit the change, so it gets no more secrets than an agent does.
      const site = { ...place.site, grants: undefined };
      const { ending, output } = await runCommand(command, site, job, gateway).finally(() => gateway.close());
      const ok = ending === 'passed';
      const saved = ok || allowFailure ? await saveWork(place, checkpoint, job) : undefined;
      place.lease.endWork({ keep: saved !== undefined });
      if (!saved) fail('run.failed', step.title ?? step.run, output);
      const printed = ok ? output.replace(/\n?.*$/, '') : output;
      return {
        ...saved,
        ok,
        output: keepEnd(printed, KEPT_OUTPUT_CHARS),
        notices: refusedHostNotices(gateway.refused()),
      };
    }),
  );
};
