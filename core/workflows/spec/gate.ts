import { defineStep } from '../../engine/step.ts';
import { DocumentDecision, documentFields } from '../plan/document-gate.ts';
import { weighedSpec } from '../plan/outputs.ts';

export const specGate = defineStep({
  kind: 'form',
  name: 'spec-gate',
  version: 1,
  title: 'Settle the spec',
  output: DocumentDecision,
  form({ outputs }) {
    const { text = '', issues = [] } = outputs(weighedSpec).at(-1) ?? {};
    // Above the spec, where nothing in it can swallow them.
    const doubts =
      issues.length > 0
        ? `**From its review**\n\n${issues.map((issue) => `- ${issue}`).join('\n')}\n\n---\n\n`
        : '';
    return {
      title: 'Go on with this spec?',
      about: doubts + text,
      fields: documentFields('spec', text, { isSound: true }),
    };
  },
});
