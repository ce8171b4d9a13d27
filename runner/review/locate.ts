import { posix } from 'node:path';
import type { SourcedClaim } from '../../core/protocol/review.ts';
import { changedFiles } from '../git/diff.ts';
import type { Mirror } from '../git/mirror.ts';
import { INSIDE } from '../sandbox/sandbox.ts';
import type { AgentSight } from '../secrets/agent-sight.ts';
import { findQuote } from './quote.ts';

type Located = SourcedClaim & { removed: boolean };

/** A path as an agent gives it, from the repository's top. */
export function fromTop(path: string): string {
  return posix.normalize(path.replaceAll('\0', '').replace(`${INSIDE.worktree}/`, ''));
}

/** The path itself, and then without what diffs, editors and compilers add to one. */
function readingsOf(given: string): Set<string> {
  const path = fromTop(given);
  const bare = path.replaceAll('\\', '/').replace(/(:\d+|#L\d+)[-:L\d]*$/, '');
  return new Set([path, bare, bare.replace(/^[ab]?\//, '')]);
}

/** Holds each claim against its file. What a change takes away can be its defect, so the old file counts too. */
export async function locate(
  mirror: Mirror,
  { baseTree, tree }: AgentSight,
  claims: SourcedClaim[],
): Promise<{ quoted: Located[]; dropped: number }> {
  const changed = await changedFiles(mirror, { base: baseTree, tree });

  async function place(claim: SourcedClaim): Promise<Located | undefined> {
    const lineIn = async (side: string, path: string) =>
      findQuote(String((await mirror.git.file(side, path)) ?? ''), claim.quote, claim.line);
    for (const named of readingsOf(claim.path)) {
      const file = changed.find(({ path }) => path === named) ?? changed.find(({ from }) => from === named);
      const path = file?.path ?? named;
      const line = await lineIn(tree, path);
      if (line) return { ...claim, path, line, removed: false };
      const oldLine = file && (await lineIn(baseTree, file.from ?? path));
      if (oldLine) return { ...claim, path, line: oldLine, removed: true };
    }
    return undefined;
  }

  const quoted = new Map<string, Located>();
  let dropped = 0;
  for (const claim of claims) {
    const placed = await place(claim);
    const key = JSON.stringify([placed?.path, placed?.line, claim.title]);
    if (!placed) dropped++;
    else if (!quoted.has(key)) quoted.set(key, placed);
  }
  return { quoted: [...quoted.values()], dropped };
}
