import { LRUCache } from 'lru-cache';
import picomatch from 'picomatch';
import type { Git } from '../git/git.ts';
import type { TreeEntry } from '../secrets/mask.ts';

const isInput = picomatch(
  [
    '**/package.{json,json5,yaml}',
    '**/{package-lock.json,npm-shrinkwrap.json,pnpm-lock.yaml,yarn.lock}',
    '**/{.npmrc,.yarnrc,.yarnrc.yml,pnpm-workspace.yaml,.pnpmfile.*,binding.gyp}',
    '**/*.{patch,diff,tgz,tar,tar.gz}',
    '{.nvmrc,.node-version,.tool-versions,mise.toml,.mise.toml,.gitattributes}',
    '.yarn/releases/*',
    '**/node_modules',
    '**/node_modules/**',
  ],
  { dot: true },
);

const found = new LRUCache<string, TreeEntry[]>({ max: 50 });

/** The files of a tree that an install may read or replace, as long as it runs no scripts. */
export async function installInputs(git: Git, tree: string): Promise<TreeEntry[]> {
  const known = found.get(tree);
  if (known) return known;
  const inputs = (await git.rawList(['ls-tree', '-r', '-z', tree])).flatMap((line) => {
    const rawPath = line.slice(line.indexOf('\t') + 1);
    if (!isInput(rawPath)) return [];
    const [mode = '', , blob = ''] = line.split(/[ \t]/);
    return [{ mode, blob, rawPath }];
  });
  found.set(tree, inputs);
  return inputs;
}
