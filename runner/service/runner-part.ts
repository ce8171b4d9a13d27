import { failure } from '../../core/protocol/reasons.ts';
import { connect } from '../daemon/connect.ts';
import type { Pairing } from '../daemon/pairing.ts';
import { machine } from '../queries/machine.ts';
import { giveUp, runPart } from './part.ts';
import { loadRunnerEnv } from './runner-env.ts';

runPart('runner', async (pairing: Pairing) => {
  loadRunnerEnv();
  const { promise: welcomed, resolve } = Promise.withResolvers<void>();
  connect(pairing, { onWelcome: resolve, onRevoked: () => giveUp(failure('runner.unpaired')) });
  return (await Promise.all([machine(), welcomed]))[0];
});
