import * as z from 'zod';
import { is, sequence, when } from '../../engine/builder.ts';
import { defineStep } from '../../engine/step.ts';
import { PlanItem } from '../../protocol/plan.ts';
import { fenced } from '../../protocol/prompt.ts';
import { failure } from '../../protocol/reasons.ts';
import { studyOf } from '../plan/background.ts';
import { ITEM_SHAPE } from '../plan/draft.ts';
import { settled } from '../plan/outputs.ts';

export const rescue = defineStep({
  kind: 'form',
  name: 'rescue-item',
  version: 1,
  title: 'Decide',
  output: z.object({ decision: z.enum(['retry', 'replan', 'drop', 'stop']), message: z.string().optional() }),
  form({ item, setback = failure('internal') }) {
    const options = [
      { value: 'retry', label: 'Try it again', hint: 'It starts afresh, from what has been merged by now.' },
      { value: 'replan', label: 'Plan it anew' },
      { value: 'drop', label: 'Drop it', hint: 'The items that need it are dropped too.' },
      { value: 'stop', label: 'Stop the task' },
    ];
    return {
      title: `The item "${item?.title}" failed. ${setback.message}`,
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
      escalation: { ...setback, next: 'Retry, replan or drop the item.' },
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
      { trust: 'person', title: 'What should be different', text: outputs(rescue).at(-1)?.message ?? '' },
      {
        trust: 'sluice',
        title: 'Your item',
        text: `Reply with one JSON object and nothing else. Keep its id and its needs.\n${ITEM_SHAPE}`,
      },
    ];
  },
});

export const rescuing = sequence(rescue, when(is(rescue, 'decision', 'replan'), replanItem));
