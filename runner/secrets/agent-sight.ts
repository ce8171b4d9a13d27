import type { Remark } from '../../core/protocol/common.ts';
import type { Checkpoint } from '../../core/protocol/evidence.ts';
import { someOf } from '../../core/protocol/text.ts';
import type { Mirror } from '../git/mirror.ts';
import { hiddenIn, withEntries, without } from './mask.ts';

export interface AgentSight {
  /** The checkpoint's tree and its base's, without hidden files. */
  tree: string;
  baseTree: string;
  /** Puts the hidden files back into a tree that the agent made. */
  restore(tree: string): Promise<string>;
  notices: Remark[];
}

/** What is hidden is what the task started with. A file of such a name that the agent makes stays its own. */
export async function agentSight(mirror: Mirror, checkpoint: Checkpoint): Promise<AgentSight> {
  const baseTree = await mirror.treeOf(checkpoint.base);
  const inBase = await hiddenIn(mirror, baseTree);
  const hidden = await hiddenIn(mirror, checkpoint.head?.tree ?? checkpoint.startTree);
  const names = someOf(hidden.map(({ rawPath }) => Buffer.from(rawPath, 'latin1').toString()));
  const message = `Hidden from the agent, and kept unchanged: ${names}. To show one, add it to secrets.show in runner.yaml.`;
  return {
    tree: await without(mirror, checkpoint.tree, hidden),
    baseTree: await without(mirror, baseTree, inBase),
    restore: (tree) => withEntries(mirror, tree, hidden),
    notices: hidden.length > 0 ? [{ code: 'files.hidden', message }] : [],
  };
}
