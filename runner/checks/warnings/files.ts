import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { Git } from '../../git/git.ts';
import { type Edit, withoutRenames } from '../edits/edits.ts';
import type { Plan } from '../plan.ts';
import type { Doubt } from './doubt.ts';
import { runsOutside } from './runs-outside.ts';
import { changedSteering } from './steering/changed.ts';
import { addedSuppressions } from './suppressions.ts';

export async function fileDoubts(git: Git, plan: Plan, base: string, edits: Edit[]): Promise<Doubt[]> {
  const files = withoutRenames(edits);
  const isProtected = protectedPaths(plan);
  const steering = await changedSteering(git, plan, base, edits);
  // A file such as `.npmrc` is of both kinds, and gets one warning.
  const steers = new Set(steering.map(({ path, label = path }) => label));
  return [
    ...steering,
    ...addedSuppressions(edits),
    ...files
      .filter(({ path }) => isProtected(path))
      .map(({ path }): Doubt => ({ code: 'paths.protected', path })),
    ...files.flatMap(runsOutside).filter(({ path, label = path }) => !steers.has(label)),
    ...files.filter(leadsOutward).map(({ path }): Doubt => ({ code: 'links.outward', path })),
  ];
}

export function protectedPaths(plan: Plan): (path: string) => boolean {
  return picomatch(plan.protected.flatMap(withContents), { dot: true });
}

function leadsOutward({ path, isLink, isUnread, after: target }: Edit): boolean {
  if (!isLink) return false;
  const leadsTo = posix.join(posix.dirname(path), target);
  // A `..` after a name may step out of another link, so where it ends cannot be told from the text.
  const climbsLater = /(^|\/)(?!\.\.?\/)[^/]+\/+(\.\/+)*\.\.(\/|$)/.test(target);
  return isUnread || target.startsWith('/') || climbsLater || /^\.\.(\/|$)|(^|\/)\.git(\/|$)/i.test(leadsTo);
}

/** People write a folder as `docs`, `docs/` or `/docs`, and mean all that is in it. */
function withContents(pattern: string): string[] {
  const bare = pattern.replace(/^\.?\/|\/$/g, '') || '**';
  return [bare, `${bare}/**`];
}
