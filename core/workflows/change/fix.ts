import { type Context, defineStep } from '../../engine/step.ts';
import { fenced } from '../../protocol/prompt.ts';
import { keepStart } from '../../protocol/text.ts';
import { describeClaim } from '../review/describe.ts';
import { report } from '../review/report.ts';
import { brief } from './brief.ts';
import { writer } from './escalate.ts';
import { fixed, triaged } from './outputs.ts';

const INSTRUCTION = `The folder holds a change that was made for this request, and it has the faults above. \
Find their cause and mend it. Leave alone any failure that is not listed, and do not repeat what an earlier round tried. \
A test that confirms a finding must stay as it is.`;

const REMEMBERED_ROUNDS = 6;
const CHARS_A_ROUND = 700;

export const fix = defineStep({
  kind: 'agent',
  ...fixed,
  title: 'Fix the failures',
  access: 'write',
  agent: writer,
  prompt(context) {
    const failing = context.outputs(triaged).at(-1)?.failing ?? [];
    return brief(
      context,
      ...failing.map(({ name, detail }) => fenced('A failing check', 14, `${name}:\n${detail}`)),
      fenced('Findings of the review', 13, findingsToFix(context)),
      fenced('What earlier rounds tried', 1, earlierRounds(context)),
      { trust: 'sluice', title: 'What to do now', text: INSTRUCTION },
    );
  },
});

function findingsToFix({ review, outputs }: Context): string {
  const chosen = outputs(report).at(-1)?.toFix ?? [];
  return (review?.findings ?? [])
    .filter(({ id, disposition }) => disposition === 'open' && chosen.includes(id))
    .map((finding) => describeClaim(finding) + (finding.test ? `\nConfirmed by ${finding.test.path}` : ''))
    .join('\n\n');
}

function earlierRounds({ outputs }: Context): string {
  const triages = outputs(triaged);
  const rounds = outputs(fixed).map((reply, index) => {
    const left = triages.find(({ after }) => after.fixes > index)?.failing.map(({ name }) => name) ?? [];
    const said = keepStart(reply.trim(), CHARS_A_ROUND) || '(It gave no account.)';
    return `Round ${index + 1}: ${said}\nFailing after it: ${left.join(', ') || 'nothing'}`;
  });
  return rounds.slice(-REMEMBERED_ROUNDS).join('\n\n');
}
