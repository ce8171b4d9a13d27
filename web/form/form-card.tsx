import type { ReactNode } from 'react';
import type { Suggestion } from '../../core/protocol/suggestion.ts';
import { reveal } from '../../core/protocol/text.ts';
import { failedWith } from '../api/http.ts';
import { Button } from '../ui/button.tsx';
import { Callout, ErrorCallout } from '../ui/callout.tsx';
import { Key, SUBMIT_KEYS } from '../ui/keys.tsx';
import { Markdown } from '../ui/markdown.tsx';
import { Output } from '../ui/text.tsx';
import { applicable } from './answers.ts';
import { Fields } from './fields.tsx';
import { SuggestionCard } from './suggestion.tsx';
import { type OpenForm, useAnswering } from './use-answering.ts';

interface Props {
  taskId: string;
  form: OpenForm;
  suggestions: Suggestion[];
}

/** A question that is not a gate. */
export function FormCard({ taskId, form, suggestions }: Props): ReactNode {
  const { answers, edit, suggesting, sendAnyway, canSend, sending, error, formProps } = useAnswering(
    taskId,
    form,
  );
  return (
    <form className="card space-y-4 border-warn/50 p-4" {...formProps}>
      <h2 className="font-semibold">{reveal(form.title)}</h2>
      {form.escalation?.detail && <Output text={form.escalation.detail} className="max-h-48 overflow-auto" />}
      {form.about && (
        <div className="border-l-2 border-edge pl-3.5">
          <Markdown text={form.about} />
        </div>
      )}
      {applicable(form.fields, answers).map((field) => {
        const suggestion = suggestions.find((one) => one.field === field.id);
        return (
          <div key={field.id} className="space-y-2 empty:hidden">
            <Fields fields={[field]} answers={answers} edit={edit} />
            {suggestion && (
              <SuggestionCard
                taskId={taskId}
                formId={form.id}
                suggestion={suggestion}
                mark={suggesting.marks[field.id]}
                act={(action) => suggesting.act(action, suggestion)}
              />
            )}
          </div>
        );
      })}
      {failedWith(error, 'suggestion.stale') ? (
        <Callout
          tone="warn"
          title="Nothing was sent: an answer began from a suggestion that is out of date."
          action={
            <Button disabled={!canSend} onClick={sendAnyway}>
              Send anyway
            </Button>
          }
        />
      ) : (
        <ErrorCallout error={error} />
      )}
      <Button type="submit" look="primary" className="max-sm:w-full" busy={sending} disabled={!canSend}>
        Send <Key>{SUBMIT_KEYS}</Key>
      </Button>
    </form>
  );
}
