import * as z from 'zod';
import { defineStep } from '../../engine/step.ts';
import { WorkPlan } from '../../protocol/plan.ts';
import { fenced, type Section } from '../../protocol/prompt.ts';
import { AgentQuestions, Notes } from '../../protocol/question.ts';
import { ABOUT_QUESTIONS } from '../questions/asking.ts';
import { studyOf } from './background.ts';
import { planGate } from './gate.ts';
import { weighedPlan } from './outputs.ts';

export const ITEM_SHAPE = `{"id": "a-word", "title": "in a line", "description": "what to do and how, with the request's exact values", \
"needs": ["ids of items that must be merged first"], "create": ["new files"], "modify": ["files to edit or remove"], \
"acceptance": [{"text": "what must hold", "check": "a check that would show it, or null", "test": "the test file for it, or null"}]}`;

const RULES = `Reply with one JSON object and nothing else.
{"plan": {"summary": "a few sentences", "withoutTests": null, "items": [${ITEM_SHAPE}]}, \
"notes": ["facts and decisions that later steps should know"], "questions": []}
Code checks the plan. Paths start at the repository's top. A file to modify must exist, or be created by an item in "needs". \
Each item changes 1 to 20 files, has a criterion, and leaves the checks passing. Use few items: one is right for a small change. \
Items that do not need each other may be done at the same time, so give them different files. \
Changed behaviour gets a test. If none can be written, say why in "withoutTests".
${ABOUT_QUESTIONS} With a blocking question, "plan" may be null.`;

export const draftPlan = defineStep({
  kind: 'agent',
  name: 'plan',
  version: 1,
  title: 'Plan',
  access: 'read',
  output: z.object({ plan: WorkPlan.nullable(), notes: Notes, questions: AgentQuestions }),
  remember: ({ notes, questions }) => ({ notes, questions }),
  prompt(context) {
    const { text = '', problems = [] } = context.outputs(weighedPlan).at(-1) ?? {};
    const wishes = context.outputs(planGate).flatMap(({ message }) => message ?? []);
    return [
      ...studyOf(context, 'Plan how to carry out the request below.'),
      fenced('The checks that will run', 9, { source: 'checks' }),
      fenced('The plan so far', 8, text),
      fenced('Problems that code found in it', 10, problems.join('\n')),
      ...wishes.map(
        (wish): Section => ({ trust: 'person', title: 'What should change in the plan', text: wish }),
      ),
      { trust: 'sluice', title: 'Your plan', text: RULES },
    ];
  },
});
