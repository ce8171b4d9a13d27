import type { Remark } from '../../core/protocol/common.ts';
import type { Checkpoint } from '../../core/protocol/evidence.ts';
import { someOf } from '../../core/protocol/text.ts';
import type { Git } from '../git/git.ts';
import type { Plan } from './plan.ts';

/** One folder's checks prove nothing about the rest of a repository. */
export async function changesOutside(
  git: Git,
  { folder }: Plan,
  { base, tree }: Checkpoint,
): Promise<Remark[]> {
  if (!folder) return [];
  const paths = (await git.text(['diff-tree', '-r', '--name-only', '-z', base, tree])).split('\0');
  const outside = paths.filter((path) => path && !path.startsWith(`${folder}/`));
  const message = `Only ${folder} was checked, and the change also touches: ${someOf(outside)}.`;
  return outside.length > 0 ? [{ code: 'paths.unchecked', message }] : [];
}
