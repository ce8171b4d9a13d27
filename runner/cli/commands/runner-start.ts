import type { Machine } from '../../../core/protocol/queries.ts';
import { fail, SluiceError } from '../../../core/protocol/reasons.ts';
import { type Pairing, readPairing } from '../../daemon/pairing.ts';
import { prepareHome, serviceNode } from '../../service/service.ts';
import { Supervised } from '../../service/supervised.ts';
import { describeFailure, print, say } from '../terminal.ts';

export async function startRunner(): Promise<void> {
  const pairing = readPairing() ?? fail('runner.unpaired');
  prepareHome();
  const runner = new Supervised<Pairing, Machine>('runner', serviceNode());
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => runner.stop().finally(() => process.exit(0)));
  }

  try {
    say(`Connecting to ${pairing.url}…`);
    const { problem } = await runner.start(pairing);
    print(`The runner is connected to ${pairing.url}`);
    if (problem) say(...describeFailure(problem));
    const lastWord = await runner.keepAlive(pairing, say);
    if (lastWord) throw new SluiceError(lastWord);
  } finally {
    await runner.stop();
  }
}
