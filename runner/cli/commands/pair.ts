import { hostname } from 'node:os';
import { writePairing } from '../../daemon/pairing.ts';
import { confirmMachine } from '../confirm-machine.ts';
import type { Output } from '../follow.ts';
import { print, printJson, say } from '../terminal.ts';

export async function pair(
  url: string,
  { json, name = hostname() }: Output & { name?: string },
): Promise<void> {
  const token = await confirmMachine(url, 'runner', name, (code) =>
    say(`Confirm it at ${url}/pair, or with \`sluice runner confirm ${code}\` where you are signed in.`),
  );
  writePairing({ url, token });
  if (json) printJson({ url, name });
  else
    print(
      'Paired. Allow a repository with `sluice allow DIR`, then run `sluice runner start` or `sluice runner install`.',
    );
}
