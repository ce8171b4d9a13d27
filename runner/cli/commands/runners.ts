import type { Runner } from '../../../core/protocol/api.ts';
import { duration } from '../../../core/protocol/text.ts';
import { connect } from '../client.ts';
import type { Output } from '../follow.ts';
import { actOnMany } from '../tally.ts';
import { describeFailure, type Line, oneLine, print, printJson, styled } from '../terminal.ts';

function runnerPath(name: string, ...rest: string[]): string {
  return ['/api/runners', encodeURIComponent(name), ...rest].join('/');
}

function describeRunner({ id, name, draining, missing, lastSeenAt, machine }: Runner): Line[] {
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
      styled('dim', `  ${oneLine(facts.join(', '))}`),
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
