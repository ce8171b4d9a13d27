import type { NewToken, Token } from '../../../core/protocol/people.ts';
import type { Scope } from '../../../core/protocol/roles.ts';
import { connect } from '../client.ts';
import type { Output } from '../follow.ts';
import { type Line, minute, oneLine, print, printJson, say, styled } from '../terminal.ts';

function describeToken({ id, kind, label, scopes, lastUsedAt, expiresAt }: Token): Line {
  const facts = [
    scopes?.join(' '),
    lastUsedAt ? `used ${minute(lastUsedAt)}` : 'never used',
    expiresAt && `expires ${minute(expiresAt)}`,
  ];
  return [
    `${id.padEnd(14)}  ${(scopes ? 'api' : kind).padEnd(8)}  ${oneLine(label)}`,
    styled('dim', `  ${facts.filter(Boolean).join(', ')}`),
  ];
}

export async function list({ json }: Output): Promise<void> {
  const tokens = await (await connect()).get<Token[]>('/api/tokens');
  if (json) printJson(tokens);
  else print(...tokens.map(describeToken));
}

export async function create(
  label: string,
  { json, scope, days, expiry }: Output & { scope?: Scope[]; days?: number; expiry: boolean },
): Promise<void> {
  const wanted: NewToken = { label, scopes: scope, days: expiry ? days : null };
  const token = await (await connect()).post<Token & { secret: string }>('/api/tokens', wanted);
  if (json) return printJson(token);
  const until = token.expiresAt ? minute(token.expiresAt) : 'you revoke it';
  say(
    `Token ${token.id} acts as you for ${token.scopes?.join(', ')}, until ${until}. It is shown only this once.`,
  );
  print(token.secret);
}

export async function revoke(id: string, { json }: Output): Promise<void> {
  await (await connect()).send('DELETE', `/api/tokens/${encodeURIComponent(id)}`);
  if (json) printJson({ revoked: id });
  else print(`Token ${id} is revoked.`);
}

export async function recoveryCode({ json }: Output): Promise<void> {
  const { secret } = await (await connect()).post<{ secret: string }>('/api/recovery-code');
  if (json) return printJson({ secret });
  say('Keep this away from your devices. It signs you in once, and replaces any earlier code.');
  print(secret);
}
