import { closeSync, fstatSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { WriteEntry } from 'tar';
import { unlessGone } from './unless-gone.ts';

const CHUNK_BYTES = 256 * 1024;

/** What git or Sluice is in the middle of writing. An attachment is always whole, and may well be called `yarn.lock`. */
function isUnfinished(path: string): boolean {
  return (
    !path.startsWith('attachments/') &&
    /\.(lock|partial)$|^tmp_(obj|pack|idx|rev|objdir)/.test(basename(path))
  );
}

/**
 * Archive entries for a file or a folder, if it exists. Each is read only when its turn comes, and `objects`
 * comes last, so a git store that is in use has every object that its refs name.
 */
export function* walk(root: string, path: string): Generator<WriteEntry> {
  const source = join(root, path);
  const stats = statSync(source, { throwIfNoEntry: false });
  if (stats?.isFile()) yield* fileEntry(source, path);
  if (!stats?.isDirectory()) return;

  yield new WriteEntry({ path: `${path}/`, type: 'Directory', mode: 0o700 });
  const names = (unlessGone(() => readdirSync(source, { withFileTypes: true })) ?? [])
    .filter((child) => !child.isSymbolicLink() && !isUnfinished(join(path, child.name)))
    .map((child) => child.name)
    .sort((a, b) => Number(a === 'objects') - Number(b === 'objects'));
  for (const name of names) yield* walk(root, join(path, name));
}

/** Size and content come from one open file, because git replaces a ref by renaming another over it. */
function* fileEntry(source: string, path: string): Generator<WriteEntry> {
  const file = unlessGone(() => openSync(source, 'r'));
  if (file === undefined) return;
  const { size, mode, mtime } = fstatSync(file);
  try {
    yield new WriteEntry({ path, size, mtime, mode: mode & 0o700 }, chunksOf(file, size));
  } finally {
    closeSync(file);
  }
}

function* chunksOf(file: number, size: number): Generator<Uint8Array> {
  for (let position = 0; position < size; position += CHUNK_BYTES) {
    const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, size - position));
    yield chunk.subarray(0, readSync(file, chunk, { position }));
  }
}
