import { killParts } from '../support/processes.ts';
import { makeRepository } from '../support/repository.ts';
import { startSluice } from '../support/sluice.ts';
import { median } from './measure.ts';

/** From starting `sluice up` after every process was killed, until the interrupted agent prints again. */
export async function restart() {
  const sluice = await startSluice();
  const { id } = await sluice.run(makeRepository({}), 'echo working; exec sleep 600', '--detach');
  const attemptPrints = (attempt) =>
    sluice.frame(id, ({ chunk }) => chunk?.work.endsWith(`p1_${attempt}`) && chunk.entries.length > 0);
  const times = [];
  try {
    for (let attempt = 1; attempt <= 5; attempt++) {
      await attemptPrints(attempt);
      await killParts(sluice.process.pid, 'supervisor', 'runner', 'control-plane');
      const startedAt = performance.now();
      await sluice.up();
      await attemptPrints(attempt + 1);
      times.push(performance.now() - startedAt);
    }
    return [
      {
        work: 'A task goes on after a restart',
        unit: 'ms',
        ours: median(times),
        peer: 'the budget',
        theirs: 3000,
        target: 1,
      },
    ];
  } finally {
    await sluice.stop();
  }
}
