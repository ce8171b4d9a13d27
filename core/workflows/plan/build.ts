import * as z from 'zod';
import { sequence } from '../../engine/builder.ts';
import { defineStep } from '../../engine/step.ts';
import type { Facts } from '../../protocol/jobs.ts';
import { AgentQuestions, Notes } from '../../protocol/question.ts';
import { fail } from '../../protocol/reasons.ts';
import { briefWith } from '../change/brief.ts';
import { asking } from '../questions/asking.ts';
import { forked, settled } from './outputs.ts';

const QUESTIONS = `Settle open points sensibly. At the end of your reply, start a line with ASSUMED: for each guess \
that the person should know of, and with NOTE: for each fact or decision that later steps need. \
If a wrong guess would waste the work, stop, and start a line with QUESTION: instead. You then go on with the answer.`;

const WHOLE =
  'Carry out the request, along the plan above, with its tests. Where they differ, the request and its exact values hold.';
const ONE_ITEM = `Do the part of the request that your item describes, with its tests. Others do the rest, and the items that yours needs \
are in the folder already. Where the item and the request differ, the request and its exact values hold.`;

function linesOf(reply: string, mark: string): string[] {
  return Array.from(
    reply.matchAll(new RegExp(`^[-*> ]{0,4}${mark}\\**:\\**[ \\t]*(\\S.*)`, 'gm')),
    ([, line]) => String(line).trim(),
  );
}

function hear(reply: string): Pick<Facts, 'notes' | 'questions'> {
  const asked = linesOf(reply, 'QUESTION').map((label) => ({ label, blocking: true }));
  const assumed = linesOf(reply, 'ASSUMED').map((line) => ({ label: `Assumed: ${line}` }));
  return {
    notes: Notes.parse(linesOf(reply, 'NOTE')),
    questions: AgentQuestions.parse([...asked, ...assumed]),
  };
}

const build = defineStep({
  kind: 'agent',
  name: 'build',
  version: 1,
  title: 'Implement',
  access: 'write',
  mayChangeNothing: true,
  output: z.string(),
  remember: hear,
  prompt: (context) =>
    briefWith(QUESTIONS, context, {
      trust: 'sluice',
      title: 'What to do now',
      text: context.isInLane ? ONE_ITEM : WHOLE,
    }),
});

export const expectChange = defineStep({
  kind: 'compute',
  name: 'expect-change',
  version: 1,
  output: z.object({}),
  compute({ checkpoint, isInLane, outputs }) {
    const ends = isInLane ? [] : outputs(settled).filter(({ next }) => next !== 'work');
    if (
      ends.length > 0 &&
      ends.every(({ next }) => next === 'dropped') &&
      checkpoint.tree === checkpoint.startTree
    )
      fail('plan.all_dropped');
    const start = outputs(forked).at(-1)?.from ?? checkpoint.startTree;
    return checkpoint.tree === start ? fail('agent.no_changes', '', outputs(build).at(-1)) : {};
  },
});

/** One agent carries out the plan or, in a lane, one item of it. */
export const building = sequence(asking(build), expectChange);

export const buildSteps = [build, expectChange];
