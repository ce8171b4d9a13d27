import type { Checkpoint } from '../../core/protocol/evidence.ts';
import { someOf } from '../../core/protocol/text.ts';
import { type Ready, type SetupRequest, setUp } from '../dependencies/set-up.ts';
import type { JobContext } from '../jobs/context.ts';
import type { Subject } from '../trust/consents.ts';
import { unagreedSetup } from '../trust/setup.ts';

/** Setup has a network. So if the task changed what it runs, it gets the owner's grants only with consent. */
export async function setUpWithGrants(
  request: SetupRequest,
  checkpoint: Checkpoint,
  job: JobContext,
): Promise<Ready & { unagreed?: Subject }> {
  const { repository, setup, site } = request;
  const unagreed = site.grants && (await unagreedSetup(repository.mirror.git, job.task, setup, checkpoint));
  if (!unagreed) return setUp(request, job);

  const text = `The task changed ${someOf(unagreed.paths)}, so setup runs without the variables and files in runner.yaml.`;
  job.emit({ type: 'note', text });
  return { ...(await setUp({ ...request, site: { ...site, grants: undefined } }, job)), unagreed };
}
