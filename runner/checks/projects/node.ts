import { needsInstall, readManifest } from '../node-project.ts';
import type { Detector } from './project.ts';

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

export const detectNode: Detector = async (files) => {
  const [manifest, top] = await Promise.all([readManifest(files.git, files.tree), files.top()]);
  if (typeof manifest !== 'object') return undefined;
  const { packageManager, scripts } = manifest;
  const locked = MANAGERS.filter(({ file }) => top.includes(file));
  const { name: manager, install } =
    locked.find(({ name }) => packageManager.startsWith(`${name}@`)) ?? locked[0] ?? UNLOCKED;

  function script(...names: string[]): string | undefined {
    // `npm init` writes a test script that only fails.
    const name = names.find((one) => one in scripts && !String(scripts[one]).includes('no test specified'));
    return name && (manager === 'npm' && name === 'test' ? 'npm test' : `${manager} run ${name}`);
  }

  return {
    name: 'node',
    tool: manager,
    setup: install,
    async setupFor(tree) {
      const now = await readManifest(tree.git, tree.tree);
      const isIdle = now !== 'unreadable' && !(now && needsInstall(now));
      // Corepack fetches any other manager at its first use, and checks have no network.
      return isIdle && manager === 'npm' ? undefined : { run: install };
    },
    checks: {
      build: script('build'),
      types: script('typecheck', 'type-check', 'check-types'),
      lint: script('lint'),
      test: script('test'),
    },
  };
};
