import type { Script } from '../recipe.ts';
import type { Split } from './split.ts';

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
export function installScripts(split: Split, scripted: string[]): Script | undefined {
  const { manager, inputs, root, members } = split;
  if (manager === 'pnpm') {
    const isWorkspace = inputs.some(({ rawPath }) => rawPath === 'pnpm-workspace.yaml');
    // Without `--pending`, pnpm 12 leaves out the project's own scripts.
    return { run: `pnpm rebuild --pending${isWorkspace ? ' --recursive' : ''}` };
  }

  // Given no names, `npm rebuild` would run the project's own scripts too, and before those of its workspaces.
  const names = [...scripted, ...members.map(({ name }) => name)];
  const rebuild = names.includes('') ? 'npm rebuild' : '(set -f; npm rebuild -- $TO_BUILD)';
  // `run` brings a script's `pre` and `post` with it.
  const events = ROOT_EVENTS.flatMap((group) =>
    group[1] in root.scripts ? [group[1]] : group.filter((event) => event in root.scripts),
  );
  const lines = [
    // While npm's own record seems current, it runs only the scripts that the registry had announced.
    ...(names.length > 0 ? ['rm -f node_modules/.package-lock.json', rebuild] : []),
    ...events.map((event) => `${manager} run ${event}`),
  ];
  return lines.length > 0 ? { run: lines.join('; '), env: { TO_BUILD: names.join(' ') } } : undefined;
}
