import { sideBySide } from './measure.ts';
import { MORE_AGENTS, WORKFLOWS } from './steps-catalog.ts';
import { startStepsService } from './steps-service.ts';

/** Measured once on a machine of the same kind. It needs Bun, so it is not run here. */
const SMITHERS_MS = 35;

export async function agentStep() {
  const fake = { kind: 'command', command: ['sh', '-c', 'cat /proc/sys/kernel/random/uuid >> README.md'] };
  const sluice = await startStepsService({ agents: { fake } });
  try {
    const [one, many] = await sideBySide(7, [
      () => sluice.run(WORKFLOWS.oneAgent),
      () => sluice.run(WORKFLOWS.moreAgents),
    ]);
    const work = 'One more agent step, sandboxed and checkpointed';
    return [
      {
        work,
        unit: 'ms',
        ours: (many - one) / MORE_AGENTS,
        peer: "smithers's recorded figure",
        theirs: SMITHERS_MS,
        target: 0.5,
      },
    ];
  } finally {
    await sluice.stop();
  }
}
