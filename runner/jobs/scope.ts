import { splitChange } from '../review/parts.ts';
import { agentSight } from '../secrets/agent-sight.ts';
import type { Handler } from './context.ts';
import { openCheckpoint } from './open-checkpoint.ts';

/** Enough to say what a part covers. */
const LISTED_PATHS = 50;

export const scope: Handler<'scope@1'> = async (input, job) => {
  const { mirror } = await openCheckpoint(input, job);
  const { parts, leftOut, isCut } = await splitChange(mirror, await agentSight(mirror, input.checkpoint));
  return {
    tree: input.checkpoint.tree,
    parts: parts.map((part, index) => ({
      id: String(index),
      paths: part.slice(0, LISTED_PATHS).map(({ path }) => path),
    })),
    leftOut,
    isCut,
  };
};
