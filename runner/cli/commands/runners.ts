import type { Runner } from '../../../core/protocol/api.ts';
import type { Teammate } from '../../../core/protocol/people.ts';
import { OTHERS_MAY, type RunnerAccess } from '../../../core/protocol/runner-access.ts';
import { duration } from '../../../core/protocol/text.ts';
import { connect } from '../client.ts';
import type { Output } from '../follow.ts';
import { findNamed } from '../named.ts';
import { actOnMany } from '../tally.ts';
import { describeFailure, type Line, oneLine, print, printJson, styled } from '../terminal.ts';

function runnerPath(name: string, ...rest: string[]): string {
  return ['/api/runners', encodeURIComponent(name), ...rest].join('/');
}

function describeRunner({ id, name, owner, usable, draining, missing, lastSeenAt, machine }: Runner): Line[] {
  const away = lastSeenAt ? `offline for ${duration(Date.now() - lastSeenAt)}` : 'never connected';
  const facts = machine
    ? [
        `${machine.running} of ${machine.capacity} agents`,
        `${(machine.freeDiskBytes / 1e9).toFixed(0)} GB free`,
        `version ${machine.version}`,
        ...machine.labels,
      ]
    : [missing.length > 0 ? 'connected' : away];
  return [
    [
      styled('dim', id.padEnd(12)),
      oneLine(name),
      styled('yellow', draining ? ' (draining)' : ''),
      styled(
        'dim',
        `  ${oneLine([...facts, `paired by ${owner.name}`, ...(usable ? [] : ['not shared with you'])].join(', '))}`,
      ),
    ],
    ...(missing.length > 0
      ? [styled('yellow', `  Upgrade Sluice there: it does not know ${missing.join(', ')}.`)]
      : []),
    ...(machine?.problem ? describeFailure(machine.problem) : []),
  ];
}

export async function list({ json }: Output): Promise<void> {
  const runners = await (await connect()).get<Runner[]>('/api/runners');
  if (json) printJson(runners);
  else print(...runners.flatMap(describeRunner));
}

export async function confirm(code: string, { json }: Output): Promise<void> {
  const runner = await (await connect()).post<Runner>(`/api/pairings/${encodeURIComponent(code)}/confirm`);
  if (json) printJson(runner);
  else print(`${oneLine(runner.name)} is paired, as ${runner.id}.`);
}

export async function share(
  name: string,
  { json, ...changes }: Output & { with?: string[]; without?: string[]; others?: RunnerAccess },
): Promise<void> {
  const client = await connect();
  const [runners, people] = await Promise.all([
    client.get<Runner[]>('/api/runners'),
    client.get<Teammate[]>('/api/people'),
  ]);
  const runner = findNamed(runners, name, 'runner.unknown');
  const idsOf = (names: string[] = []): string[] =>
    names.map((typed) => findNamed(people, typed, 'person.not_found').id);
  const [wanted, dropped] = [[...runner.users, ...idsOf(changes.with)], idsOf(changes.without)];
  const users = people.filter(
    ({ id }) => wanted.includes(id) && !dropped.includes(id) && id !== runner.owner.id,
  );
  const sharing = { users: users.map(({ id }) => id), others: changes.others ?? runner.others };
  if (Object.keys(changes).length > 0) await client.post(runnerPath(runner.id, 'sharing'), sharing);

  if (json) return printJson(sharing);
  const names = [runner.owner, ...users].map((person) => person.name).join(', ');
  print(oneLine(`${runner.name} may be used by ${names}.`), `Everyone else: ${OTHERS_MAY[sharing.others]}`);
}

export async function drain(name: string, output: Output): Promise<void> {
  await actOnMany(
    await connect(),
    runnerPath(name, 'drain'),
    'It takes no new task, and is handing over',
    output,
  );
}

export async function undrain(name: string, { json }: Output): Promise<void> {
  await (await connect()).post(runnerPath(name, 'undrain'));
  if (json) printJson({ undrained: name });
  else print(`${name} takes tasks again.`);
}

export async function revoke(name: string, { json }: Output): Promise<void> {
  await (await connect()).send('DELETE', runnerPath(name));
  if (json) printJson({ revoked: name });
  else print(`${name} is revoked. Take its unfinished tasks elsewhere with \`sluice move\`.`);
}
