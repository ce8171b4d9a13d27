import { existsSync, lstatSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fail } from '../../../core/protocol/reasons.ts';
import { real } from '../../sandbox/paths.ts';
import { INSIDE, type Mount } from '../../sandbox/sandbox.ts';
import { isFolder, makePrivateFolder } from '../../support/files.ts';
import { scratchFolder } from '../../support/scratch.ts';
import type { AgentRequest } from '../agent.ts';
import type { Cli } from '../cli.ts';

/** Covers the repository's files that a CLI would run whatever it is told. The worktree itself keeps them. */
export function maskUntrusted(
  cli: Cli,
  { hooks, sandbox, confinement }: AgentRequest,
): { mounts: Mount[] } & Disposable {
  const root = confinement.worktree && real(confinement.worktree.path);
  const paths = root && !hooks ? (cli.alwaysRuns ?? []).filter((path) => isPresent(root, path)) : [];
  if (!root || paths.length === 0) return { mounts: [], [Symbol.dispose]() {} };

  // A link cannot be covered, and Seatbelt has no mounts.
  const isPlain = (place: string) => existsSync(place) && real(place) === place;
  const bare = paths.find((path) => !sandbox.hasFixedPaths || !isPlain(join(root, path)));
  if (bare) fail('agent.untrusted_plugins', `${cli.title} would run ${bare}`);

  const covers = scratchFolder();
  const mounts = paths.map((path, index) => {
    const source = join(covers.path, String(index));
    if (isFolder(join(root, path))) makePrivateFolder(source);
    else writeFileSync(source, /\.jsonc?$/.test(path) ? '{}\n' : '');
    return { source, target: join(INSIDE.worktree, path) };
  });
  return { mounts, [Symbol.dispose]: covers[Symbol.dispose] };
}

/** A link may lead somewhere in the sandbox though it leads nowhere here. */
function isPresent(root: string, path: string): boolean {
  const [top = ''] = path.split('/');
  const stats = lstatSync(join(root, top), { throwIfNoEntry: false });
  if (!stats?.isDirectory() || top === path)
    return stats !== undefined && (top === path || stats.isSymbolicLink());
  return isPresent(join(root, top), path.slice(top.length + 1));
}
