import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Survey } from '../../../core/protocol/queries.ts';
import { fail } from '../../../core/protocol/reasons.ts';
import { configFor, configPathIn } from '../../../core/protocol/saved-checks.ts';
import { allowOnTrial } from '../../config/allowed.ts';
import { findCheckout } from '../../git/locate.ts';
import { connectOrStart } from '../autostart.ts';
import type { Output } from '../follow.ts';
import { canAsk, oneLine, print, printJson, say, styled } from '../terminal.ts';
import { thisRunner } from '../this-runner.ts';

type Options = Output & { repo?: string; save?: boolean };

export async function checks({ repo: folder, save, json }: Options): Promise<void> {
  const [repo, client] = [await findCheckout(resolve(folder ?? '.')), await connectOrStart()];
  const runner = await thisRunner();
  const found = await allowOnTrial(repo, () =>
    client.post<Survey>('/api/survey', { repo: folder ? resolve(folder) : repo, runner }),
  );
  const path = configPathIn(found.folder);
  const file = join(repo, path);
  const canSave = found.detected && found.checks.length > 0 && !existsSync(file);
  if (save && !canSave) fail('checks.not_saved', existsSync(file) ? `${path} exists` : 'none were detected');

  if (json) printJson(found.checks);
  else if (found.checks.length === 0) say(`No checks were found. Name them in ${path}, and commit it.`);
  else
    print(
      ...found.checks.map(({ name, command }) => [oneLine(name).padEnd(14), styled('dim', oneLine(command))]),
    );

  if (!canSave || !(save || (!json && (await wantsToSave(path))))) return;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, configFor(found.checks), { flag: 'wx' });
  say(`Saved to ${path}. It applies once it is committed.`);
}

async function wantsToSave(path: string): Promise<boolean> {
  if (canAsk()) return (await import('../ask.ts')).agrees(`Save them to ${path}?`);
  say(`These were detected. Give --save to write them to ${path}.`);
  return false;
}
