import { sideBySide } from './measure.ts';
import { STEPS, WORKFLOWS } from './steps-catalog.ts';
import { startStepsService } from './steps-service.ts';
import { startWorkflows } from './workflows-peer.ts';

export async function durableStep() {
  const [workflows, sluice] = [startWorkflows(), await startStepsService()];
  try {
    const [ours, theirs] = await sideBySide(7, [() => sluice.run(WORKFLOWS.jobs), workflows.runSteps]);
    const work = 'One durable step through the runner';
    return [
      {
        work,
        unit: 'ms',
        ours: ours / STEPS,
        peer: 'Cloudflare Workflows',
        theirs: theirs / STEPS,
        target: 0.2,
      },
    ];
  } finally {
    await Promise.all([sluice.stop(), workflows.stop()]);
  }
}
