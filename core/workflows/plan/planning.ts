import { is, loop, not, sequence, when } from '../../engine/builder.ts';
import { type Context, defineStep } from '../../engine/step.ts';
import type { Node } from '../../engine/tree.ts';
import { jobs } from '../../protocol/jobs.ts';
import { asking } from '../questions/asking.ts';
import { draftPlan } from './draft.ts';
import { planGate } from './gate.ts';
import { type Author, weighedPlan } from './outputs.ts';

export const REPLANS = 2;

/** The plan as it was last written, by the planner or by a person. */
function newest({ task, outputs }: Context): { author: Author; text: string } {
  const [last, drafts] = [outputs(weighedPlan).at(-1), outputs(draftPlan)];
  if (drafts.length > (last?.after.drafts ?? 0))
    return { author: 'agent', text: JSON.stringify(drafts.at(-1)?.plan ?? { items: [] }) };
  const edited = outputs(planGate).at(-1)?.text;
  return edited === undefined && last ? last : { author: 'person', text: edited ?? task.plan ?? '' };
}

const checkPlan = defineStep({
  kind: 'job',
  name: 'check-plan',
  version: 1,
  output: jobs['check-plan@1'].result,
  job(context) {
    const { author, text } = newest(context);
    const isRead = text === context.outputs(weighedPlan).at(-1)?.text;
    const input = {
      repo: context.task.repo,
      checkpoint: context.checkpoint,
      text,
      rewrite: author === 'agent' && !isRead,
    };
    return { type: 'check-plan@1', input };
  },
});

const weigh = defineStep({
  kind: 'compute',
  ...weighedPlan,
  remember: ({ plan }) => (plan ? { plan } : {}),
  compute(context) {
    const { task, outputs } = context;
    const { read: plan = null, problems = [] } = outputs(checkPlan).at(-1) ?? {};
    const { author, text } = newest(context);
    const gates = outputs(planGate);
    const after = { drafts: outputs(draftPlan).length, gates: gates.length };
    const now = { after, author, text: plan?.text ?? text, plan, items: plan?.items ?? [], problems };

    const replans = outputs(weighedPlan).filter(
      (round) => round.next === 'redraft' && round.after.gates === gates.length,
    );
    if (problems.length > 0)
      return { ...now, next: author === 'agent' && replans.length < REPLANS ? 'redraft' : 'person' } as const;
    const decision = gates.at(-1)?.decision;
    const isSettled = decision
      ? decision !== 'revise'
      : !task.planOnly && (!task.guided || author === 'person');
    return { ...now, next: isSettled ? 'go on' : 'person' } as const;
  },
});

const draft = asking(draftPlan);

/** Ends with a plan in which code finds no problem. */
export function planning({ isGiven }: { isGiven: boolean }): Node {
  return sequence(
    ...(isGiven ? [] : [draft]),
    checkPlan,
    weigh,
    loop(
      { condition: not(is(weigh, 'next', 'go on')), max: 30, onLimit: 'fail' },
      when(
        is(weigh, 'next', 'redraft'),
        draft,
        sequence(planGate, when(is(planGate, 'decision', 'revise'), draft)),
      ),
      checkPlan,
      weigh,
    ),
  );
}

export const planSteps = [draftPlan, checkPlan, weigh, planGate];
