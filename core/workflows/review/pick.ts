import { defineStep } from '../../engine/step.ts';
import { assess, isPickable } from './assess.ts';
import { picked } from './outputs.ts';

export const pick = defineStep({
  kind: 'form',
  ...picked,
  title: 'Pick what to fix',
  form(context) {
    const options = assess(context)
      .filter(isPickable)
      .map(({ id, path, line, title, why, standing }) => ({
        value: id,
        label: `${path}:${line}: ${title} (${standing === 'confirmed' ? 'a test confirms it' : 'not confirmed'})`,
        hint: why,
      }));
    return {
      title: 'The adversarial pass found ways to break the change.',
      fields: [{ id: 'fix', type: 'choices', label: 'Which should be fixed?', required: false, options }],
    };
  },
});
