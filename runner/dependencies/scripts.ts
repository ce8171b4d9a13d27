import type { Command } from '../checks/plan.ts';
import type { Recipe } from './recipe.ts';

/** In the order in which an install runs the project's own scripts. */
const ROOT_EVENTS = [
  ['preinstall', 'install', 'postinstall'],
  ['prepublish', 'prepublish'],
  ['preprepare', 'prepare', 'postprepare'],
] as const;

/**
 * What an install would have run after fetching, or undefined if that is nothing.
 * `scripted` names the installed packages that have install scripts.
 */
export function installScripts(recipe: Recipe, scripted: string[]): Pick<Command, 'run' | 'env'> | undefined {
  const { manager, inputs, root, members } = recipe;
  if (manager === 'pnpm') {
    const isWorkspace = inputs.some(({ rawPath }) => rawPath === 'pnpm-workspace.yaml');
    return { run: isWorkspace ? 'pnpm rebuild --recursive' : 'pnpm rebuild' };
  }

  // Given no names, `npm rebuild` would run the project's own scripts too, and before those of its workspaces.
  const names = [...scripted, ...members.map(({ name }) => name)];
  const rebuild = names.includes('') ? 'npm rebuild' : 'set -f; npm rebuild -- $TO_BUILD';
  // `run` brings a script's `pre` and `post` with it.
  const events = ROOT_EVENTS.flatMap((group) =>
    group[1] in root.scripts ? [group[1]] : group.filter((event) => event in root.scripts),
  );
  const lines = [
    // Corepack fetches Yarn at its first use, and checks have no network.
    ...(manager === 'yarn' ? ['yarn --version'] : []),
    ...(names.length > 0 ? [rebuild] : []),
    ...events.map((event) => `${manager} run ${event}`),
  ];
  return lines.length > 0 ? { run: lines.join('; '), env: { TO_BUILD: names.join(' ') } } : undefined;
}
