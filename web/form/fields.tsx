import type { ReactNode } from 'react';
import type { Answers, Field } from '../../core/protocol/form.ts';
import { reveal } from '../../core/protocol/text.ts';
import { Checkbox, toggled } from '../ui/checkbox.tsx';
import { Labelled } from '../ui/labelled.tsx';
import { applicable } from './answers.ts';

interface Props {
  fields: Field[];
  answers: Answers;
  edit(changes: Answers): void;
}

/** Draws the fields of any form. */
export function Fields({ fields, answers, edit }: Props): ReactNode {
  return applicable(fields, answers).map((field) => (
    <FieldView
      key={field.id}
      field={field}
      answer={answers[field.id]}
      onChange={(answer) => edit({ [field.id]: answer })}
    />
  ));
}

interface FieldProps {
  field: Field;
  answer: Answers[string] | undefined;
  onChange(answer: Answers[string]): void;
}

function FieldView({ field, answer, onChange }: FieldProps): ReactNode {
  const label = reveal(field.label) + (field.required ? '' : ' (optional)');
  if (field.type === 'text') {
    return (
      <Labelled label={label}>
        {(id) => (
          <textarea
            id={id}
            required={field.required}
            className="input field-sizing-content max-h-48 min-h-20 py-2"
            value={answer ?? ''}
            onChange={(event) => onChange(event.target.value)}
          />
        )}
      </Labelled>
    );
  }
  const chosen = [answer ?? []].flat();
  return (
    <fieldset>
      <legend className="mb-1 text-sm font-medium">{label}</legend>
      {field.options.map(({ value, label, hint }) => (
        <Checkbox
          key={value}
          type={field.type === 'choice' ? 'radio' : 'checkbox'}
          name={field.id}
          label={reveal(label)}
          hint={hint && reveal(hint)}
          checked={chosen.includes(value)}
          onChange={() => onChange(field.type === 'choice' ? value : toggled(chosen, value))}
        />
      ))}
    </fieldset>
  );
}
