import { connect, type Pairing } from '../daemon/connect.ts';
import { machine } from '../queries/machine.ts';
import { log } from '../support/log.ts';
import { runPart } from './part.ts';

runPart('runner', async (pairing: Pairing) => {
  const { promise: welcomed, resolve } = Promise.withResolvers<void>();
  connect(pairing, { onWelcome: resolve, onRevoked: () => log.error("the runner's token was revoked") });
  return (await Promise.all([machine(), welcomed]))[0];
});
