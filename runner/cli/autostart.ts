import { fork } from 'node:child_process';
import { once } from 'node:events';
import { type Failure, fail, SluiceError } from '../../core/protocol/reasons.ts';
import { inPackage } from '../package-root.ts';
import { Client, findService } from './client.ts';
import { readLogin } from './login.ts';
import { say } from './terminal.ts';

const RACE_MS = 30_000;

/** As `connect`, but the local service is started in the background if it is wanted and not up. */
export async function connectOrStart(): Promise<Client> {
  const running = readLogin() ?? (await findService());
  if (running) return new Client(running);

  // Here and not in the background, so that the person sees a first download's progress.
  (await import('../service/service.ts')).serviceNode();
  const child = fork(inPackage('dist', 'cli.cjs'), ['up', '--no-open'], {
    detached: true,
    execArgv: [],
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  const [news] = (await Promise.race([once(child, 'message'), once(child, 'disconnect')])) as [
    { failure?: Failure }?,
  ];
  if (child.connected) child.disconnect();
  child.unref();
  if (news?.failure && news.failure.code !== 'service.running') throw new SluiceError(news.failure);

  // Another command may have won the race to start it, and then it is only a moment from ready.
  for (const deadline = Date.now() + RACE_MS; news && Date.now() < deadline; ) {
    const started = await findService();
    if (started) {
      if (!news.failure)
        say(`Started Sluice in the background at ${started.url}. Stop it with \`sluice down\`.`);
      return new Client(started);
    }
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  return fail('service.down');
}
