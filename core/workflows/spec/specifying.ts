import { is, loop, not, sequence, when } from '../../engine/builder.ts';
import { defineStep } from '../../engine/step.ts';
import { keepStart } from '../../protocol/text.ts';
import { weighedSpec } from '../plan/outputs.ts';
import { asking } from '../questions/asking.ts';
import { brainstorm, critique, writeSpec } from './agents.ts';
import { specGate } from './gate.ts';

const MAX_SPEC_CHARS = 30_000;
const UNREVIEWED = 'The review of the spec gave no usable reply.';

const weigh = defineStep({
  kind: 'compute',
  ...weighedSpec,
  // Where no person has read the spec, its doubts go to the last gate.
  remember: ({ next, after, issues }) => ({
    openQuestions: next === 'go on' && after.gates === 0 ? issues : [],
  }),
  compute({ task, outputs }) {
    const [last, drafts, gates] = [outputs(weighedSpec).at(-1), outputs(writeSpec), outputs(specGate)];
    const after = { drafts: drafts.length, gates: gates.length };
    if (last?.after.drafts === drafts.length) {
      const text = gates.at(-1)?.text;
      return { ...last, ...(text && { text, author: 'person' as const }), after, next: 'go on' as const };
    }
    const issues = outputs(critique).at(-1)?.issues;
    const next = issues?.length && !last ? 'redraft' : task.guided ? 'person' : 'go on';
    const text = keepStart(drafts.at(-1)?.trim() ?? '', MAX_SPEC_CHARS);
    return { next, after, author: 'agent', text, issues: issues ?? [UNREVIEWED] } as const;
  },
});

const draft = sequence(writeSpec, critique);

/** A spec whose review finds issues is rewritten once before a person is asked. */
export const specifying = sequence(
  asking(brainstorm),
  draft,
  weigh,
  loop(
    { condition: not(is(weigh, 'next', 'go on')), max: 20, onLimit: 'fail' },
    when(
      is(weigh, 'next', 'redraft'),
      draft,
      sequence(specGate, when(is(specGate, 'decision', 'revise'), draft)),
    ),
    weigh,
  ),
);

export const specSteps = [brainstorm, writeSpec, critique, weigh, specGate];
