import { join } from 'node:path';
import { needsInstall, readManifest } from '../../checks/node-project.ts';
import { detectNode } from '../../checks/projects/node.ts';
import { inputsLike } from '../inputs.ts';
import { inHomeFolder, type Place, type RecipeMaker } from '../recipe.ts';
import { packagesWithScripts } from './installed.ts';
import { installScripts } from './scripts.ts';
import { packageFolders, splitInstall } from './split.ts';

/** What an install may read or replace, as long as it runs no scripts. */
const inputsOf = inputsLike(
  '**/package.{json,json5,yaml}',
  '**/{package-lock.json,npm-shrinkwrap.json,pnpm-lock.yaml,yarn.lock,bun.lock,bun.lockb}',
  '**/{.npmrc,.yarnrc,.yarnrc.yml,bunfig.toml,pnpm-workspace.yaml,.pnpmfile.*,binding.gyp}',
  '**/*.{patch,diff,tgz,tar,tar.gz}',
  '{.nvmrc,.node-version}',
  '.yarn/{releases,plugins}/**',
  '**/node_modules',
  '**/node_modules/**',
);

/** Where corepack and pnpm put the manager that `packageManager` names. */
const MANAGERS = inHomeFolder('.cache/node/corepack', '.local/share/pnpm', '.cache/pnpm');
const DOWNLOADS = inHomeFolder('.npm', '.pnpm-store', '.cache/yarn', '.yarn', '.bun');

export const nodeRecipe: RecipeMaker = async (files, run) => {
  const inputs = await inputsOf(files);
  const split = run && (await splitInstall(files, inputs, run));
  if (split) {
    const modules = packageFolders(inputs).map(
      (owner): Place => ({ root: 'worktree', path: join(owner, 'node_modules') }),
    );
    return {
      fetch: { run: `${run} --ignore-scripts` },
      inputs,
      places: [...modules, ...MANAGERS],
      tools: ['node', split.manager],
      isLocked: split.isLocked,
      kind: 'installed',
      holdsPaths: split.manager !== 'npm',
      finish: async (kept) =>
        installScripts(split, (await Promise.all(kept.map((folder) => packagesWithScripts(folder)))).flat()),
    };
  }

  const [project, manifest] = await Promise.all([detectNode(files), readManifest(files.git, files.tree)]);
  if (!project?.setup || typeof manifest !== 'object' || !needsInstall(manifest)) return undefined;
  const noScripts = project.setup.endsWith('--immutable') ? '--mode=skip-build' : '--ignore-scripts';
  return {
    fetch: { run: `${project.setup} ${noScripts}` },
    inputs,
    places: [...DOWNLOADS, ...MANAGERS],
    tools: ['node', project.tool],
    isLocked: !project.setup.includes('--no-package-lock'),
    kind: 'downloads',
  };
};
