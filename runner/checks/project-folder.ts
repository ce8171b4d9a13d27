import { posix } from 'node:path';
import type { Git } from '../git/git.ts';
import { TreeFiles } from '../git/tree-files.ts';
import { CONFIG_PATH } from './config.ts';
import { checksOf, detectProjects } from './projects/detect.ts';

const LOCK_FILE = /^(package-lock\.json|pnpm-lock\.yaml|.*\.lockb?|go\.mod)$/;

/** A folder's own tree, unless the tree has no such folder. */
export async function subtree(git: Git, tree: string, folder: string): Promise<string | undefined> {
  if (!folder) return tree;
  const found = await git.attempt(['cat-file', '--batch-check'], { input: `${tree}:${folder}\n` });
  return /^(\w+) tree /.exec(String(found.stdout))?.[1];
}

/**
 * Whose checks judge a task in `named`: the nearest folder's that has a configuration. Failing that, the nearest
 * project's, unless that is a package of a workspace further up. Empty for the repository's top.
 */
export async function projectFolder(git: Git, base: string, named: string): Promise<string> {
  if (!named) return '';
  const levels: { folder: string; files: TreeFiles }[] = [];
  for (let path = named; levels.at(-1)?.folder !== ''; path = posix.dirname(path)) {
    const folder = path === '.' ? '' : path;
    const tree = await subtree(git, base, folder);
    if (tree) levels.push({ folder, files: new TreeFiles(git, tree) });
  }
  for (const { folder, files } of levels) if (await git.file(files.tree, CONFIG_PATH)) return folder;

  const detected = await Promise.all(levels.map(({ files }) => detectProjects(files)));
  for (const [index, { folder, files }] of levels.entries()) {
    const [own = [], ...above] = detected.slice(index);
    const isMember = own.some(({ name }) => above.flat().some((project) => project.name === name));
    if (checksOf(own).length > 0 && (!isMember || (await files.has(LOCK_FILE)))) return folder;
  }
  return '';
}
