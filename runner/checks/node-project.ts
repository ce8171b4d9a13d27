import * as z from 'zod';
import type { Git } from '../git/git.ts';

const Table = z.record(z.string(), z.unknown()).catch({});

const Manifest = z.object({
  name: z.string().catch(''),
  bin: z.unknown().optional(),
  packageManager: z.string().catch(''),
  scripts: Table,
  dependencies: Table,
  devDependencies: Table,
  optionalDependencies: Table,
  peerDependencies: Table,
  workspaces: z.unknown().optional(),
});
export type Manifest = z.infer<typeof Manifest>;

/** In running order: tests often need what the build makes. */
const SCRIPTS = {
  build: ['build'],
  types: ['typecheck', 'type-check', 'check-types'],
  lint: ['lint'],
  test: ['test'],
};

/** The first whose file is present wins, unless `packageManager` names another. */
const MANAGERS = [
  { name: 'pnpm', file: 'pnpm-lock.yaml', install: 'pnpm install --frozen-lockfile' },
  { name: 'yarn', file: '.yarnrc.yml', install: 'yarn install --immutable' },
  { name: 'yarn', file: 'yarn.lock', install: 'yarn install --frozen-lockfile' },
  { name: 'bun', file: 'bun.lock', install: 'bun install --frozen-lockfile' },
  { name: 'bun', file: 'bun.lockb', install: 'bun install --frozen-lockfile' },
  { name: 'npm', file: 'package-lock.json', install: 'npm ci --no-audit --no-fund' },
  { name: 'npm', file: 'npm-shrinkwrap.json', install: 'npm ci --no-audit --no-fund' },
];
const UNLOCKED = { name: 'npm', install: 'npm install --no-package-lock --no-audit --no-fund' };

/** Undefined if there is no package.json, and 'unreadable' if it is not a JSON object. */
export async function readManifest(
  git: Git,
  treeish: string,
  path = 'package.json',
): Promise<Manifest | 'unreadable' | undefined> {
  const bytes = await git.file(treeish, path);
  try {
    return bytes && Manifest.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    return 'unreadable';
  }
}

export const INSTALL_HOOKS = ['preinstall', 'install', 'postinstall', 'prepare'];

export function dependenciesOf(manifest: Manifest): Record<string, unknown> {
  const { dependencies, devDependencies, optionalDependencies, peerDependencies } = manifest;
  return { ...peerDependencies, ...optionalDependencies, ...devDependencies, ...dependencies };
}

/** With nothing to install, starting a package manager would be most of a small task's time. */
export function needsInstall(manifest: Manifest): boolean {
  const packages = Object.keys(dependenciesOf(manifest));
  const hooks = INSTALL_HOOKS.filter((name) => name in manifest.scripts);
  return packages.length + hooks.length > 0 || manifest.workspaces !== undefined;
}

export function detectNodeProject(
  { packageManager, scripts }: Manifest,
  topFiles: string[],
): { install: string; checks: Record<string, string> } {
  const locked = MANAGERS.filter(({ file }) => topFiles.includes(file));
  const { name: manager, install } =
    locked.find(({ name }) => packageManager.startsWith(`${name}@`)) ?? locked[0] ?? UNLOCKED;

  // `npm init` writes a test script that only fails.
  const isReal = (script: string): boolean =>
    script in scripts && !String(scripts[script]).includes('no test specified');
  const checks = Object.entries(SCRIPTS).flatMap(([check, names]) => {
    const script = names.find(isReal);
    return script
      ? [[check, manager === 'npm' && script === 'test' ? 'npm test' : `${manager} run ${script}`]]
      : [];
  });
  return { install, checks: Object.fromEntries(checks) };
}
