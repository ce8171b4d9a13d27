import type { ReactNode } from 'react';
import { isRequired } from '../../core/protocol/answers.ts';
import type { Answers, Field } from '../../core/protocol/form.ts';
import { reveal } from '../../core/protocol/text.ts';
import { Checkbox, toggled } from '../ui/checkbox.tsx';
import { Labelled } from '../ui/labelled.tsx';
import { onDemand } from '../ui/on-demand.tsx';
import { TextField } from '../ui/text-field.tsx';
import { applicable, isMisshapen } from './answers.ts';

const FileField = onDemand(async () => (await import('../attachments/file-field.tsx')).FileField);

interface Props {
  fields: Field[];
  answers: Answers;
  edit(changes: Answers): void;
}

/** Draws the fields of any form. Comments are written on the diff, and not here. */
export function Fields({ fields, answers, edit }: Props): ReactNode {
  return applicable(fields, answers).map((field) => {
    const props = {
      required: isRequired(field, answers),
      onChange: (answer: Answers[string]) => edit({ [field.id]: answer }),
    };
    const answer = answers[field.id] as string | string[] | undefined;
    if (field.type === 'comments') return null;
    if (field.type === 'file')
      return (
        <FileField
          key={field.id}
          id={field.id}
          label={labelOf(field, props.required)}
          answer={answer}
          onChange={props.onChange}
        />
      );
    if (field.type === 'text') return <Text key={field.id} field={field} answer={answer} {...props} />;
    return <Options key={field.id} field={field} answer={answer} {...props} />;
  });
}

interface FieldProps<Type> {
  field: Extract<Field, { type: Type }>;
  answer: string | string[] | undefined;
  required: boolean;
  onChange(answer: Answers[string]): void;
}

function labelOf(field: Field, required: boolean): string {
  return reveal(field.label) + (required || 'preset' in field ? '' : ' (optional)');
}

function Text({ field, answer, required, onChange }: FieldProps<'text'>): ReactNode {
  const label = labelOf(field, required);
  const preset = reveal(field.preset ?? '');
  const shared = { required, value: answer ?? preset, placeholder: preset };
  if (field.shape) {
    const isWrong = isMisshapen(field, answer);
    return (
      <div className="space-y-1">
        <TextField label={label} spellCheck={false} aria-invalid={isWrong} onChange={onChange} {...shared} />
        {isWrong && (
          <p role="alert" className="text-sm text-bad">
            It must be {field.shape.words}.
          </p>
        )}
      </div>
    );
  }
  return (
    <Labelled label={label}>
      {(id) => (
        <textarea
          id={id}
          spellCheck={!field.isDocument}
          className={`input field-sizing-content min-h-20 py-2 ${field.isDocument ? 'max-h-[70dvh] font-mono sm:text-xs' : 'max-h-48'}`}
          onChange={(event) => onChange(event.target.value)}
          {...shared}
        />
      )}
    </Labelled>
  );
}

function Options({ field, answer, required, onChange }: FieldProps<'choice' | 'choices'>): ReactNode {
  const chosen = [answer ?? []].flat();
  return (
    <fieldset>
      <legend className="mb-1 text-sm font-medium">{labelOf(field, required)}</legend>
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
