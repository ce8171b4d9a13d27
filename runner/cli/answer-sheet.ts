import { stringify } from 'yaml';
import * as z from 'zod';
import { fits, isGiven } from '../../core/protocol/answers.ts';
import { type Answers, type Field, type Form, LineComments } from '../../core/protocol/form.ts';
import { asAnswer, Scalar } from '../../core/protocol/question.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { readYaml } from '../config/yaml-file.ts';

// A form's answers as YAML, or as JSON, for a file or an editor.

/** Whatever a model wrote stays inside comments, where it answers nothing. `after` follows a field's entry. */
export function blankSheet({ title, about = '', fields }: Form, after: Map<string, string>): string {
  const comment = (...texts: string[]): string => texts.filter(Boolean).join('\n').replace(/^/gm, '# ');
  const entries = fields.map((field) => {
    const entry = stringify({ [field.id]: field.default ?? null }, { nullStr: '' });
    return `${comment(field.label, ...hintsOn(field))}\n${entry}${after.get(field.id) ?? ''}`;
  });
  return [`${comment(title, about)}\n`, ...entries].join('\n');
}

function hintsOn(field: Field): string[] {
  const options =
    'options' in field
      ? field.options.map(({ value, label }) => (value === label ? value : `${value} (${label})`))
      : [];
  return [
    options.length > 0
      ? `${field.type === 'choices' ? 'A list of any of' : 'One of'}: ${options.join(', ')}`
      : '',
    field.type === 'text' && field.shape ? `It must be ${field.shape.words}.` : '',
    field.type === 'file' ? 'The path of a file or a folder to attach.' : '',
    field.when ? `Only if ${field.when.field} is ${field.when.is}.` : '',
    field.required ? '' : 'Optional.',
  ];
}

/** Without `fields`, as for a form that is not the open one, the engine alone judges the answers. */
export function readSheet(name: string, text: string, fields?: Field[]): Answers {
  const Given = z.union(
    [
      Scalar.transform(asAnswer),
      z.array(Scalar.transform(asAnswer)),
      LineComments,
      z.null().transform(() => ''),
    ],
    'expected text or a list',
  );
  const reading = readYaml(
    text,
    z.record(z.string(), Given, 'expected a name, a colon and its answer on each line'),
  );
  if ('fault' in reading) fail('form.invalid', `${name}, ${reading.fault}`);

  const entries = Object.entries(reading.value).map(([id, given]) => {
    const field = fields?.find((candidate) => candidate.id === id);
    const answer = field ? tidied(field, given) : given;
    const fault = field
      ? isGiven(answer) && !fits(field, answer) && `${id} cannot be ${JSON.stringify(given)}`
      : fields && `there is no field ${id}`;
    return fault ? fail('form.invalid', `${name}, line ${reading.lineOf([id])}: ${fault}`) : [id, answer];
  });
  return Object.fromEntries(entries);
}

/** People type an option in any case, and one choice without its list. */
export function tidied(field: Field, answer: Answers[string]): Answers[string] {
  if (!('options' in field) || !isGiven(answer)) return answer;
  const values = field.options.map(({ value }) => value);
  const chosen = [answer]
    .flat()
    .map(String)
    .map((typed) =>
      values.includes(typed)
        ? typed
        : (values.find((value) => value.toLowerCase() === typed.trim().toLowerCase()) ?? typed),
    );
  return field.type === 'choice' && !Array.isArray(answer) ? String(chosen[0]) : chosen;
}
