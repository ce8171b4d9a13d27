import * as z from 'zod';
import { defineStep } from '../../engine/step.ts';
import { fenced, type Section } from '../../protocol/prompt.ts';
import { AgentQuestions, Notes } from '../../protocol/question.ts';
import { studyOf } from '../plan/background.ts';
import { weighedSpec } from '../plan/outputs.ts';
import { ABOUT_QUESTIONS } from '../questions/asking.ts';
import { specGate } from './gate.ts';

const reader = { kind: 'agent', version: 1, access: 'read' } as const;

const BRAINSTORM = `Weigh the ways to do it, choose one, and find what the request leaves open. Reply with one JSON object and nothing else.
{"approach": "the way that you chose, and why not the others", "notes": ["facts and decisions that later steps should know"], "questions": []}
${ABOUT_QUESTIONS}`;

const WRITE = `Reply with the spec alone, in Markdown, in under 1,500 words: the goal, the behaviour with the request's exact values, \
bad input and edge cases, what is out of scope, and criteria that a test could check. Say what must hold, not how to build it.`;

const CRITIQUE = `Look for what it leaves out of the request or adds to it, what contradicts itself, the answers or the code, \
and what could be read in two ways or cannot be tested. Reply with one JSON object and nothing else.
{"issues": ["one that would lead to the wrong change, in a sentence or two"]}
Leave out matters of wording. For a spec that is good enough to build from, the list is empty.`;

export const brainstorm = defineStep({
  ...reader,
  name: 'brainstorm',
  title: 'Brainstorm',
  output: z.object({ approach: z.string(), notes: Notes, questions: AgentQuestions }),
  remember: ({ notes, questions }) => ({ notes, questions }),
  prompt: (context) => [
    ...studyOf(context, 'Think through the request below, before anything is built.'),
    { trust: 'sluice', title: 'Your thoughts', text: BRAINSTORM },
  ],
});

export const writeSpec = defineStep({
  ...reader,
  name: 'spec',
  title: 'Write the spec',
  output: z.string(),
  prompt(context) {
    const wishes = context.outputs(specGate).flatMap(({ message }) => message ?? []);
    return [
      ...studyOf(context, 'Write a spec for the request below, or revise the one that is given.'),
      fenced('The chosen approach', 8, context.outputs(brainstorm).at(-1)?.approach ?? ''),
      fenced(
        'Issues that a reviewer found in the spec',
        9,
        context.outputs(weighedSpec).at(-1)?.issues.join('\n') ?? '',
      ),
      ...wishes.map((text): Section => ({ trust: 'person', title: 'What should change in the spec', text })),
      { trust: 'sluice', title: 'Your spec', text: WRITE },
    ];
  },
});

export const critique = defineStep({
  ...reader,
  name: 'review-spec',
  title: 'Review the spec',
  output: z.object({ issues: Notes.unwrap() }).nullable(),
  prompt: (context) => [
    ...studyOf(context, 'Judge the quality of a new spec for the request below.'),
    fenced('The new spec', 9, context.outputs(writeSpec).at(-1) ?? ''),
    { trust: 'sluice', title: 'Your issues', text: CRITIQUE },
  ],
});
