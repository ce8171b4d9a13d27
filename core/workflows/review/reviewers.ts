import * as z from 'zod';
import { type Context, defineStep } from '../../engine/step.ts';
import type { Section } from '../../protocol/prompt.ts';
import { background, planSections } from '../plan/background.ts';
import { describeClaim } from './describe.ts';
import { CRITERIA } from './dimensions.ts';
import { LenientClaim } from './lenient.ts';

const Claims = z.object({ claims: z.array(LenientClaim).max(200) }).nullable();

const REVIEW = `Review a change to the repository in the current folder, which you can read but not edit. \
Its scope is the changed lines, the blocks around them and their callers. Report real defects only, not matters of taste. \
If you notice a defect outside that scope, or the same defect elsewhere, report it too: it will be offered as separate work.`;

const ATTACK = `Try to break a change to the repository in the current folder, which you can read and run but not edit. \
Look for inputs, orders of events and failures under which it misbehaves. Report only what you can show, with the steps.`;

const ONE_ITEM = 'Only the item below is under review. The rest of the request is not expected yet.';

const REPLY = `Reply with one JSON object and nothing else. With nothing to report, the list is empty.
{"claims": [{"path": "from the repository's top", "line": 12, "quote": "one or two lines from there, exactly as they are", \
"title": "the defect in a line", "why": "what goes wrong, and for which input", "dimension": "correctness", \
"severity": "high, medium or low", "framework": null, "unseen": null}]}
Set "framework" to a library's name if the claim rests on how that library behaves. \
Set "unseen" to the code that it rests on, if you did not read that code. \
You may quote lines that the change removed. A claim whose quote is not in its file is dropped.`;

function prompt(context: Context, role: string, ...material: Section[]): Section[] {
  const { task, review, messages } = context;
  const criteria = (task.review?.dimensions ?? []).map((name) => `- ${name}: ${CRITERIA[name]}`);
  const earlier = (review?.findings ?? []).filter(({ disposition }) => disposition !== 'fixed');
  const history = earlier.map((finding) => `[${finding.disposition}] ${describeClaim(finding)}`).join('\n\n');
  const aboutHistory =
    'Do not repeat an open finding. Raise a waived or refuted one again only if it now matters more.';
  return [
    { trust: 'sluice', text: role },
    {
      trust: 'sluice',
      title: 'Dimensions',
      text: ['- correctness: it does what was asked, for every input', ...criteria].join('\n'),
    },
    { trust: 'person', title: 'What was asked for', text: task.request },
    ...messages.map(({ text }): Section => ({ trust: 'person', title: 'Asked for later', text })),
    ...background(context),
    ...(context.isInLane ? [{ trust: 'sluice', text: ONE_ITEM } as const, ...planSections(context)] : []),
    ...material,
    { trust: 'untrusted', title: 'Earlier findings', priority: 3, content: history },
    { trust: 'sluice', title: 'Your claims', text: history ? `${aboutHistory}\n\n${REPLY}` : REPLY },
  ];
}

const reviewer = { kind: 'agent', version: 1, access: 'read', output: Claims } as const;

export const review = defineStep({
  ...reviewer,
  name: 'review',
  title: 'Review',
  prompt(context) {
    const part = Number(context.item?.id);
    return prompt(
      context,
      REVIEW,
      {
        trust: 'untrusted',
        title: 'The change, with line numbers',
        priority: 15,
        content: { source: 'part', part },
      },
      { trust: 'untrusted', title: 'Its callers', priority: 4, content: { source: 'callers', part } },
    );
  },
});

export const attack = defineStep({
  ...reviewer,
  name: 'attack',
  title: 'Try to break it',
  prompt: (context) =>
    prompt(context, ATTACK, {
      trust: 'untrusted',
      title: 'The change',
      priority: 2,
      content: { source: 'diff' },
    }),
});
