import { resolve } from 'node:path';
import type { Token } from '../../../core/protocol/people.ts';
import { allow, allowedRepositories, disallow } from '../../config/allowed.ts';
import { nameRepository } from '../../git/locate.ts';
import { connect } from '../client.ts';
import type { Output } from '../follow.ts';
import { oneLine, print, printJson, say } from '../terminal.ts';

export async function allowFolder(
  folder: string | undefined,
  { json, remove }: Output & { remove?: boolean },
): Promise<void> {
  // A folder that is gone can still be taken off the list.
  if (folder && remove) disallow(await nameRepository(folder, resolve).catch(() => resolve(folder)));
  else if (folder) allow(await nameRepository(folder, resolve));

  const allowed = allowedRepositories();
  if (json) printJson(allowed);
  else
    print(
      allowed.length > 0 ? 'The runner may work on:' : 'No repository is allowed.',
      ...allowed.map((root) => `  ${oneLine(root)}`),
    );
}

export async function listTokens({ json }: Output): Promise<void> {
  const tokens = await (await connect()).get<Token[]>('/api/tokens');
  if (json) printJson(tokens);
  else
    print(...tokens.map(({ id, kind, label }) => `${id.padEnd(12)}  ${kind.padEnd(7)}  ${oneLine(label)}`));
}

export async function createToken(label: string, { json }: Output): Promise<void> {
  const token = await (await connect()).post<Token & { secret: string }>('/api/tokens', { label });
  if (json) return printJson(token);
  say(`Token ${token.id} acts as you. It is shown only this once.`);
  print(token.secret);
}

export async function revokeToken(id: string, { json }: Output): Promise<void> {
  await (await connect()).send('DELETE', `/api/tokens/${encodeURIComponent(id)}`);
  if (json) printJson({ revoked: id });
  else print(`Token ${id} is revoked.`);
}
