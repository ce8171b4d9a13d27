import type { Source } from '../../core/protocol/prompt.ts';
import { describePlan, type Plan } from '../checks/plan.ts';
import { unifiedDiff } from '../git/diff.ts';
import type { Mirror } from '../git/mirror.ts';
import { callersOf } from '../review/callers.ts';
import { splitChange } from '../review/parts.ts';
import type { AgentSight } from '../secrets/agent-sight.ts';

/** The repository content that a section names, as an agent may see it. */
export async function lookUp(mirror: Mirror, plan: Plan, sight: AgentSight, wanted: Source): Promise<string> {
  if (!('part' in wanted)) {
    if (wanted.source === 'checks') return describePlan(plan);
    return String((await unifiedDiff(mirror, { base: sight.baseTree, tree: sight.tree })).bytes);
  }
  const part = (await splitChange(mirror, sight)).parts[wanted.part] ?? [];
  if (wanted.source === 'part') return part.map(({ text }) => text).join('\n\n');
  const callers = await callersOf(mirror.git, sight.tree, part);
  return callers.map(({ path, line, text }) => `${path}:${line}: ${text}`).join('\n');
}
