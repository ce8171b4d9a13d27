import { copyFile, lstat, mkdir, readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';

export interface PlainFile {
  /** Relative to the folder that was listed. */
  path: string;
  size: number;
  changedAt: number;
}

/** The regular files at `path` in `root`. No link is followed, from `root` itself down. */
export async function* plainFiles(
  root: string,
  wanted: (path: string) => boolean,
  path = '',
): AsyncGenerator<PlainFile> {
  const stats = await lstat(join(root, path)).catch(() => undefined);
  if (stats?.isFile()) yield { path, size: stats.size, changedAt: stats.ctimeMs };
  if (!stats?.isDirectory()) return;
  for (const name of (await readdir(join(root, path)).catch(() => [])).sort()) {
    if (wanted(join(path, name))) yield* plainFiles(root, wanted, join(path, name));
  }
}

export async function copyTo(source: string, target: string): Promise<void> {
  await mkdir(dirname(target), { recursive: true });
  await copyFile(source, target);
}
