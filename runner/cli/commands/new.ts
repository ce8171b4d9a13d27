import { randomUUID } from 'node:crypto';
import { existsSync, openAsBlob, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Runner } from '../../../core/protocol/api.ts';
import { makeRepository } from '../../../core/protocol/new-repository.ts';
import { fail } from '../../../core/protocol/reasons.ts';
import { allowOnTrial } from '../../config/allowed.ts';
import { connectOrStart } from '../autostart.ts';
import type { Client } from '../client.ts';
import type { Output } from '../follow.ts';
import { canAsk, oneLine, print, printJson, say } from '../terminal.ts';
import { thisRunner } from '../this-runner.ts';
import { uploadApi } from '../upload.ts';

type Options = Output & { starter?: string; archive?: string };

export async function newRepository(folder: string, { json, starter, archive }: Options): Promise<void> {
  if (starter && archive) fail('request.invalid', 'give --starter or --archive, not both');
  if (archive && !(existsSync(archive) && statSync(archive).isFile()))
    fail('archive.unusable', `there is no file ${archive}`);
  const [runner, client] = [await thisRunner(), await connectOrStart()];
  if (starter && !(await showStarter(client, runner, starter, json))) return;

  const name = resolve(folder);
  const from = starter ? { starter } : archive ? 'upload' : 'blank';
  const file = archive ? await openAsBlob(archive) : undefined;
  const repo = await allowOnTrial(name, () =>
    makeRepository(uploadApi(client), { id: randomUUID(), runner, name, from }, file),
  );
  if (json) printJson({ repo });
  else print(`Made ${oneLine(repo)}. Start a task there with \`sluice run\`.`);
}

/** False if the person would rather not run it. */
async function showStarter(
  client: Client,
  runner: string,
  starter: string,
  json: boolean | undefined,
): Promise<boolean> {
  const local = (await client.get<Runner[]>('/api/runners')).find(({ id }) => id === runner);
  const starters = new Map(Object.entries((local?.machine ?? fail('runner.offline')).starters));
  const command = starters.get(starter) ?? fail('starter.unknown', starter, [...starters.keys()].join(', '));
  say(`This runs in the sandbox: ${oneLine(command)}`);
  if (json || !canAsk()) return true;
  return (await import('../ask.ts')).agrees('Run it?');
}
