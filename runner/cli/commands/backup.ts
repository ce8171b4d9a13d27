import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { unwrap } from '../../../core/protocol/result.ts';
import type { BackedUp } from '../../backup/back-up.ts';
import type { Restored } from '../../backup/restore.ts';
import { inPackage } from '../../package-root.ts';
import { serviceNode } from '../../service/service.ts';
import type { Output } from '../follow.ts';
import { oneLine, print, printJson } from '../terminal.ts';

/** The work needs the service's Node, and its own bundle keeps every other command quick. */
function perform<T>(action: 'backup' | 'restore', file: string): T {
  const args = [
    '--disable-warning=ExperimentalWarning',
    inPackage('dist', 'backup.cjs'),
    action,
    resolve(file),
  ];
  return unwrap<T>(JSON.parse(execFileSync(serviceNode(), args, { encoding: 'utf8' })));
}

export function backup(file: string, { json }: Output): void {
  const saved = perform<BackedUp>('backup', file);
  if (json) return printJson(saved);
  const megabytes = Math.ceil(saved.bytes / 100_000) / 10;
  print(`Backed up to ${oneLine(saved.file)} (${megabytes} MB). It holds your code, so keep it private.`);
}

export function restore(file: string, { json }: Output): void {
  const restored = perform<Restored>('restore', file);
  if (json) return printJson(restored);
  print(`Restored the backup of ${oneLine(restored.createdAt)}. Unfinished tasks go on with \`sluice up\`.`);
  if (restored.setAside) print(`The data that was there is now in ${oneLine(restored.setAside)}`);
}
