import { resolve } from 'node:path';
import { fail } from '../../../core/protocol/reasons.ts';
import { allowOnTrial } from '../../config/allowed.ts';
import { Checkout } from '../../git/checkout.ts';
import { nameRepository } from '../../git/locate.ts';
import { Slip } from '../../trust/consents.ts';
import { hookFiles } from '../../trust/hooks.ts';
import type { Output } from '../follow.ts';
import { type Line, oneLine, print, printJson } from '../terminal.ts';

export async function trust(typed: string, { json, remove }: Output & { remove?: boolean }): Promise<void> {
  const repo = await nameRepository(typed, resolve);
  const slip = new Slip('hooks', repo);
  if (remove) {
    slip.remove();
    return report(json, `The agent hooks and MCP servers of ${oneLine(repo)} are off.`, []);
  }

  const subject = await allowOnTrial(repo, async () => {
    const checkout = await Checkout.around(repo);
    const found = await hookFiles(checkout.git, (await checkout.resolveBase()).commit);
    return found.paths.length > 0 ? found : fail('trust.no_hooks', repo);
  });
  slip.write(subject);
  report(
    json,
    'Agent hooks and MCP servers will run in the sandbox, until one of these changes:',
    subject.paths,
  );
}

export function consent(typedId: string, { json }: Output): void {
  const id = typedId.toLowerCase();
  const subject = new Slip('setup-asked', id).read() ?? fail('trust.not_asked', id);
  new Slip('setup', id).write(subject);
  const lead = "This task's setup will get your variables and files, with its changes to:";
  report(json, lead, subject.paths, `Go on with \`sluice resume ${id}\`.`);
}

function report(json: boolean | undefined, lead: string, paths: string[], ...after: Line[]): void {
  if (json) printJson({ trusted: paths });
  else print(lead, ...paths.map((path) => `  ${oneLine(path)}`), ...after);
}
