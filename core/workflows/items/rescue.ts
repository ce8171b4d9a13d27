import * as z from 'zod';
import { is, loop, not, when } from '../../engine/builder.ts';
import { type Context, defineStep, type Step } from '../../engine/step.ts';
import type { Form } from '../../protocol/form.ts';
import { type JobResult, jobs } from '../../protocol/jobs.ts';
import { PlanItem } from '../../protocol/plan.ts';
import { fenced } from '../../protocol/prompt.ts';
import { failure } from '../../protocol/reasons.ts';
import { studyOf } from '../plan/background.ts';
import { ITEM_SHAPE } from '../plan/draft.ts';
import { settled } from '../plan/outputs.ts';
import { REPLANS } from '../plan/planning.ts';

/** What code found in the item as it was last planned anew. Nobody sees that text, so its lines are left out. */
function problemsOf({ runsSince }: Context): string[] {
  const { problems = [] } = runsSince(settled, checkItem).at(-1)?.output ?? {};
  return problems.map((problem) => problem.replace(/^line \d+: /, ''));
}

export const rescue = defineStep({
  kind: 'form',
  name: 'rescue-item',
  version: 1,
  title: 'Decide',
  output: z.object({ decision: z.enum(['retry', 'replan', 'drop', 'stop']), message: z.string().optional() }),
  form(context): Form {
    const { item, setback = failure('internal') } = context;
    const problems = problemsOf(context);
    const cause = problems.length > 0 ? failure('plan.stuck', '', problems.join('\n')) : setback;
    const options = [
      { value: 'retry', label: 'Try it again', hint: 'It starts afresh, from what has been merged by now.' },
      { value: 'replan', label: 'Plan it anew' },
      { value: 'drop', label: 'Drop it', hint: 'The items that need it are dropped too.' },
      { value: 'stop', label: 'Stop the task' },
    ];
    return {
      title: `The item "${item?.title}" failed. ${cause.message}`,
      fields: [
        { id: 'decision', type: 'choice', label: 'What now?', required: true, options },
        {
          id: 'message',
          type: 'text',
          label: 'What should be different?',
          required: false,
          when: { field: 'decision', is: 'replan' },
        },
      ],
      escalation: { ...cause, next: 'Retry, replan or drop the item.' },
    };
  },
});

export const replanItem = defineStep({
  kind: 'agent',
  name: 'replan-item',
  version: 1,
  title: 'Plan anew',
  access: 'read',
  output: PlanItem.nullable(),
  prompt(context) {
    const { outputs, setback } = context;
    return [
      ...studyOf(context, 'One item of a plan for the request below could not be carried out. Plan it anew.'),
      fenced('The item', 9, JSON.stringify(outputs(settled).at(-1)?.item)),
      fenced('What went wrong', 8, `${setback?.message}\n${setback?.detail ?? ''}`),
      fenced('Problems that code found in your last try', 10, problemsOf(context).join('\n')),
      { trust: 'person', title: 'What should be different', text: outputs(rescue).at(-1)?.message ?? '' },
      {
        trust: 'sluice',
        title: 'Your item',
        text: `Reply with one JSON object and nothing else. Keep its id and its needs.\n${ITEM_SHAPE}`,
      },
    ];
  },
});

/** The items that it needs are merged by now, so it is held against the task's tree as a plan of its own. */
export const checkItem: Step<JobResult<'check-plan@1'>> = defineStep({
  kind: 'job',
  name: 'check-item',
  version: 1,
  output: jobs['check-plan@1'].result,
  job({ task, taskCheckpoint, outputs }) {
    const anew = outputs(replanItem).at(-1);
    const items = anew ? [{ ...anew, needs: [] }] : [];
    const text = JSON.stringify({ withoutTests: 'The whole plan answers for them.', items });
    return {
      type: 'check-plan@1',
      input: { repo: task.repo, checkpoint: taskCheckpoint, text, rewrite: false },
    };
  },
});

const wantsReplan = is(rescue, 'decision', 'replan');
const hasProblems = not({ value: { step: checkItem.name, path: ['problems', '0'] }, is: null });

const replanning = loop(
  { condition: hasProblems, max: 1 + REPLANS, onLimit: 'continue', firstRound: 'always' },
  replanItem,
  checkItem,
);

export const rescuing = loop(
  { condition: { all: [wantsReplan, hasProblems] }, max: 20, onLimit: 'fail', firstRound: 'always' },
  rescue,
  when(wantsReplan, replanning),
);
