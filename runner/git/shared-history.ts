import { existsSync, renameSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { makePrivateFolder } from '../support/files.ts';
import { scratchFolder } from '../support/scratch.ts';
import type { Repository } from './repository.ts';

/** The git objects that a sandbox may read, and the commit that stands for the base among them. */
export interface SharedHistory {
  objects: string;
  base: string;
  shallowFile?: string;
}

/** The base's whole history or, if that holds a hidden file, one commit of `baseTree` alone. */
export async function sharedHistory(
  { mirror, folder }: Repository,
  base: string,
  baseTree?: string,
): Promise<SharedHistory> {
  if (await mirror.sharesHistoryOf(base))
    return { objects: mirror.historyObjects, base, shallowFile: mirror.shallowFile };

  const alone = await mirror.git.text([
    'commit-tree',
    '-m',
    'The base, without its history',
    baseTree ?? `${base}^{tree}`,
  ]);
  const objects = join(folder, 'bases', alone);
  if (!existsSync(objects)) {
    using scratch = scratchFolder();
    const made = dirname(makePrivateFolder(join(scratch.path, 'objects', 'pack')));
    await mirror.git.bytes(['pack-objects', '--revs', '--quiet', '--window=0', join(made, 'pack', 'pack')], {
      input: `${alone}\n`,
    });
    makePrivateFolder(dirname(objects));
    if (!existsSync(objects)) renameSync(made, objects);
  }
  // The sweep goes by this time.
  utimesSync(objects, new Date(), new Date());
  return { objects, base: alone };
}
