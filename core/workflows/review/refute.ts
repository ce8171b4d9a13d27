import { defineStep } from '../../engine/step.ts';
import { agentsBesides } from '../change/escalate.ts';
import { assess } from './assess.ts';
import { describeClaim } from './describe.ts';
import { challenged } from './outputs.ts';

const ROLE = `A reviewer made the claims below about the code in the current folder, which you can read but not edit. \
Try to refute each one: read the code that it names, the code that calls it and the code that it calls.`;

const REPLY = `Reply with one JSON object and nothing else, with a verdict for every claim.
{"verdicts": [{"id": "c1", "verdict": "stands", "why": "in a sentence or two"}]}
"refuted": you can point to what makes it wrong. "unseen": it rests on code that is not in this folder. \
"undocumented": it rests on how a library behaves, and no passage given with it says so. "stands": none of these.`;

export const refute = defineStep({
  kind: 'agent',
  ...challenged,
  title: 'Challenge the findings',
  access: 'read',
  agent: (context, chosen) =>
    context.task.choices.refute?.agent ?? agentsBesides(context, chosen)[0] ?? chosen,
  prompt(context) {
    const claims = assess(context).filter(({ standing }) => standing === 'question');
    const texts = claims.map((claim) =>
      [describeClaim(claim), ...claim.passages].join('\n\nFrom the docs, '),
    );
    return [
      { trust: 'sluice', text: ROLE },
      { trust: 'untrusted', title: 'The claims', priority: 2, content: texts.join('\n\n---\n\n') },
      { trust: 'sluice', title: 'Your verdicts', text: REPLY },
    ];
  },
});
