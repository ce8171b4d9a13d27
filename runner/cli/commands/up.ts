import { failure } from '../../../core/protocol/reasons.ts';
import { startService } from '../../service/service.ts';
import { explain } from '../../support/explain.ts';
import { openInBrowser, signInLink } from '../browser.ts';
import { connectLocally } from '../client.ts';
import { readLogin } from '../login.ts';
import { describeFailure, print, say } from '../terminal.ts';

export async function up(options: { port?: number; open: boolean; publicUrl?: string }): Promise<void> {
  // A command that started this one in the background listens, and no person does.
  const tellStarter = process.send?.bind(process);
  const service = await startService(options, say).catch(async (error) => {
    await new Promise((sent) => (tellStarter ? tellStarter({ failure: explain(error) }, sent) : sent(null)));
    throw error;
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => service.stop().finally(() => process.exit(0)));
  }
  if (tellStarter) {
    tellStarter({});
    return;
  }

  const link = await signInLink(await connectLocally());
  print(`Sluice is ready at ${service.url}`, `Sign in with this one-time link: ${link}`);
  const login = readLogin();
  if (login) say(`Commands go to ${login.url} and not here, until \`sluice logout\`.`);
  const { problem, agents } = service.machine;
  if (problem || agents.length === 0) say(...describeFailure(problem ?? failure('agent.none')));
  if (options.open) openInBrowser(link);
}
