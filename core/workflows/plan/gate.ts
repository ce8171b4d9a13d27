import { defineStep } from '../../engine/step.ts';
import { failure } from '../../protocol/reasons.ts';
import { DocumentDecision, documentFields } from './document-gate.ts';
import { weighedPlan } from './outputs.ts';

export const planGate = defineStep({
  kind: 'form',
  name: 'plan-gate',
  version: 1,
  title: 'Settle the plan',
  output: DocumentDecision,
  form({ outputs }) {
    const { text = '', problems = [] } = outputs(weighedPlan).at(-1) ?? {};
    const fields = documentFields('plan', text, { isSound: problems.length === 0 });
    if (problems.length === 0) return { title: 'Go on with this plan?', fields };
    const escalation = failure('plan.stuck');
    return {
      title: escalation.message,
      about: problems.map((problem) => `- ${problem}`).join('\n'),
      fields,
      escalation,
    };
  },
});
