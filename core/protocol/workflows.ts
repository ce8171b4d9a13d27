import type { Usable } from './workflow-file.ts';

export const WORKFLOWS_FOLDER = '.sluice/workflows';

export interface WorkflowOffer {
  name: string;
  description: string;
  /** The built-in steps in it. */
  uses: Usable[];
}

/** The workflows that a task can start with in any repository, the cheapest first. */
export const BUILT_IN_WORKFLOWS: WorkflowOffer[] = [
  {
    name: 'quick',
    description: 'Implement, check, approve. 1 agent run.',
    uses: ['implement', 'checks', 'approve', 'commit'],
  },
  {
    name: 'standard',
    description: 'Plan, implement, check, review, approve. 3 agent runs.',
    uses: ['plan', 'implement', 'checks', 'review', 'approve', 'commit'],
  },
  {
    name: 'full',
    description: 'Questions, a spec, a plan, items in parallel, review. 5 agent runs, and 1 for each item.',
    uses: ['spec', 'plan', 'items', 'checks', 'review', 'approve', 'commit'],
  },
];

export function isBuiltIn(workflow: string): boolean {
  return workflow === 'review' || BUILT_IN_WORKFLOWS.some(({ name }) => name === workflow);
}

/** A rule of thumb, from how much the request says. */
export function suggestWorkflow(request: string): string {
  const words = request.match(/[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]|\S+/gu)?.length ?? 0;
  const points = request.match(/^[ \t]*([-*]|\d+[.)]) /gm)?.length ?? 0;
  if (words > 250 || points >= 6) return 'full';
  return words > 60 || points >= 3 ? 'standard' : 'quick';
}
