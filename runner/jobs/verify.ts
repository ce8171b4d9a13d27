import { Claim, type VerifiedClaim } from '../../core/protocol/review.ts';
import { readPlan } from '../checks/plan.ts';
import type { Git } from '../git/git.ts';
import { callersOf } from '../review/callers.ts';
import { searchDocs } from '../review/docs-index.ts';
import { noteFlagged } from '../review/flagged.ts';
import { locate } from '../review/locate.ts';
import type { Excerpt } from '../review/parts.ts';
import { splitChange } from '../review/parts.ts';
import { agentSight } from '../secrets/agent-sight.ts';
import type { Handler } from './context.ts';
import { openCheckpoint } from './open-checkpoint.ts';

/** As many as fit one prompt of the second agent's. */
const MAX_CLAIMS = 25;
const LINES_AROUND_A_CALL = 3;
const SEVERITIES = Claim.shape.severity.options;

/** Reads the tree that agents see, so that a claim cannot probe a hidden file. */
export const verify: Handler<'verify@1'> = async (input, job) => {
  const { mirror, folder } = await openCheckpoint(input, job);
  const sight = await agentSight(mirror, input.checkpoint);
  const { quoted, dropped } = await locate(mirror, sight, input.claims);
  const kept = quoted
    .toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity))
    .slice(0, MAX_CLAIMS);
  if (kept.length === 0) return { claims: [], dropped, overflow: 0 };

  const isInScope = await scopeOf(mirror.git, sight.tree, (await splitChange(mirror, sight)).parts);
  const { docs } = (await readPlan(mirror.git, input.checkpoint.base, input.checkpoint.folder)).review;
  const flagged = noteFlagged(
    folder,
    `${job.task}-${sight.tree}`,
    kept.map(({ path }) => path),
  );
  const claims: VerifiedClaim[] = [];
  for (const claim of kept) {
    const { framework, title, why, quote, path } = claim;
    claims.push({
      ...claim,
      id: `c${claims.length + 1}`,
      inScope: claim.removed || isInScope(claim),
      // From the base, so that a change cannot bring its own support.
      passages: framework
        ? await searchDocs(mirror.git, sight.baseTree, docs, `${title} ${why} ${quote}`)
        : [],
      flaggedBefore: flagged.get(path) ?? 0,
    });
  }
  return { claims, dropped, overflow: quoted.length - kept.length };
};

async function scopeOf(git: Git, tree: string, parts: Excerpt[][]): Promise<(claim: Claim) => boolean> {
  const callers = (await Promise.all(parts.map((part) => callersOf(git, tree, part)))).flat();
  return ({ path, line }) =>
    parts.flat().some((excerpt) => excerpt.path === path && excerpt.lines.has(line)) ||
    callers.some((caller) => caller.path === path && Math.abs(caller.line - line) <= LINES_AROUND_A_CALL);
}
