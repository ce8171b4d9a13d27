import { accessSync, constants, openAsBlob, readdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fail, SluiceError } from '../../core/protocol/reasons.ts';
import { refuseOversized, type Source } from '../../core/protocol/send-attachment.ts';
import { someOf } from '../../core/protocol/text.ts';
import { isClutter } from '../../core/protocol/upload.ts';
import { oneLine, say } from './terminal.ts';

/** A file or a folder that the person named. Nothing is read yet, but all that is wrong with it is found. */
export function openSource(path: string): Promise<Source> {
  return open(path).catch((error) => {
    if (error instanceof SluiceError) throw error;
    const fault = error.code === 'ENOENT' ? `${path} does not exist` : `${error.path ?? path} cannot be read`;
    return fail('attachment.refused', fault);
  });
}

async function open(path: string): Promise<Source> {
  const [name, stats] = [basename(resolve(path)), statSync(path)];
  if (stats.isFile()) {
    refuseOversized(path, { bytes: stats.size, files: 1 });
    return { name, file: await openFile(path) };
  }
  if (!stats.isDirectory()) fail('attachment.refused', `${path} is neither a file nor a folder`);

  const files: { path: string; file: Blob }[] = [];
  const dropped: string[] = [];
  let bytes = 0;
  for (const entry of walk(path)) {
    if (!entry.isFile) dropped.push(entry.path);
    else {
      bytes += statSync(join(path, entry.path)).size;
      refuseOversized(path, { bytes, files: files.length + 1 });
      files.push({ path: entry.path, file: await openFile(join(path, entry.path)) });
    }
  }
  if (dropped.length > 0) say(oneLine(`${name}: Links and special files were dropped: ${someOf(dropped)}.`));
  return { name, files };
}

function openFile(path: string): Promise<Blob> {
  accessSync(path, constants.R_OK);
  return openAsBlob(path);
}

/** Lazily, so that a huge folder is refused without being listed. */
function* walk(root: string, folder = ''): Generator<{ path: string; isFile: boolean }> {
  for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (isClutter(path)) continue;
    if (entry.isDirectory()) yield* walk(root, path);
    else yield { path, isFile: entry.isFile() };
  }
}
