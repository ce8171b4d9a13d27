import type { AuditPage, Invitation, Me, Teammate } from '../../../core/protocol/people.ts';
import type { Role } from '../../../core/protocol/roles.ts';
import { isLoopback } from '../../../core/protocol/site.ts';
import { type Client, connect } from '../client.ts';
import type { Output } from '../follow.ts';
import { findNamed } from '../named.ts';
import { canAsk, type Line, minute, oneLine, print, printJson, say, styled } from '../terminal.ts';

type Confirmable = Output & { yes?: boolean };

async function findPerson(typed: string): Promise<{ client: Client; person: Teammate; path: string }> {
  const client = await connect();
  const person = findNamed(await client.get<Teammate[]>('/api/people'), typed, 'person.not_found');
  return { client, person, path: `/api/people/${person.id}` };
}

function row({ id, role, name }: Teammate | Invitation, note: string): Line {
  return [styled('dim', id.padEnd(12)), role.padEnd(10), oneLine(name), styled('dim', `  ${note}`)];
}

export async function list({ json }: Output): Promise<void> {
  const client = await connect();
  const [me, people] = await Promise.all([client.get<Me>('/api/me'), client.get<Teammate[]>('/api/people')]);
  const invitations = me.permissions.includes('admin')
    ? await client.get<Invitation[]>('/api/invitations')
    : [];
  if (json) return printJson({ people, invitations });
  print(
    ...people.map((person) =>
      row(person, person.id === me.id ? 'you' : person.lastSeenAt ? `seen ${minute(person.lastSeenAt)}` : ''),
    ),
    ...invitations.map((invitation) => row(invitation, `invited, until ${minute(invitation.expiresAt)}`)),
  );
}

function printLink(lead: string, url: string): void {
  say(lead);
  print(url);
  if (isLoopback(new URL(url)))
    say('It opens only on this machine. For others, use `sluice deploy` or `sluice up --public-url`.');
}

export async function invite(name: string, { json, role }: Output & { role: Role }): Promise<void> {
  const invitation = await (await connect()).post<Invitation & { url: string }>('/api/invitations', {
    name,
    role,
  });
  if (json) printJson(invitation);
  else
    printLink(`Send this to ${oneLine(name)}. It makes one person ${role}, within 7 days.`, invitation.url);
}

export async function uninvite(typed: string, { json }: Output): Promise<void> {
  const client = await connect();
  const { id, name } = findNamed(
    await client.get<Invitation[]>('/api/invitations'),
    typed,
    'invitation.not_found',
  );
  await client.send('DELETE', `/api/invitations/${id}`);
  if (json) printJson({ withdrawn: id });
  else print(`The invitation of ${oneLine(name)} is withdrawn.`);
}

export async function setRole(typed: string, role: Role, { json }: Output): Promise<void> {
  const { client, path } = await findPerson(typed);
  const person = await client.post<Teammate>(`${path}/role`, { role });
  if (json) printJson(person);
  else print(`${oneLine(person.name)} is now ${role}.`);
}

/** A script is never asked. */
async function goesAhead(question: string, { json, yes }: Confirmable): Promise<boolean> {
  return yes || json || !canAsk() || (await import('../ask.ts')).agrees(question);
}

export async function reset(typed: string, options: Confirmable): Promise<void> {
  const { client, person, path } = await findPerson(typed);
  if (!(await goesAhead('Revoke all their devices, tokens, passkeys and runners?', options))) return;
  const { url } = await client.post<{ url: string }>(`${path}/reset`);
  if (options.json) printJson({ url });
  else printLink(`Send this to ${oneLine(person.name)}. It signs them in once, within a day.`, url);
}

export async function remove(typed: string, options: Confirmable): Promise<void> {
  const { client, person, path } = await findPerson(typed);
  if (!(await goesAhead('Remove them, with their devices, tokens, passkeys, runners and links?', options)))
    return;
  await client.send('DELETE', path);
  if (options.json) printJson({ removed: person.id });
  else print(`${oneLine(person.name)} is removed. Their tasks stay.`);
}

export async function audit({
  json,
  limit,
  before,
  person,
}: Output & { limit: number; before?: number; person?: string }): Promise<void> {
  const query = new URLSearchParams({
    limit: String(limit),
    ...(before && { before: String(before) }),
    ...(person && { person: (await findPerson(person)).person.id }),
  });
  const page = await (await connect()).get<AuditPage>(`/api/audit?${query}`);
  if (json) return printJson(page);
  print(
    ...page.entries.map(
      ({ at, personName, text, via, address }): Line => [
        styled('dim', `${minute(at)}  `),
        styled('bold', oneLine(personName)),
        ` ${oneLine(text)}`,
        styled('dim', `  ${oneLine([via, address].filter(Boolean).join(', '))}`),
      ],
    ),
  );
  if (page.next) say(`For older entries, add --before ${page.next}.`);
}
