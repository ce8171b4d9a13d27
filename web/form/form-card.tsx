import type { ReactNode } from 'react';
import { reveal } from '../../core/protocol/text.ts';
import { Button } from '../ui/button.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { Key, SUBMIT_KEYS } from '../ui/keys.tsx';
import { Markdown } from '../ui/markdown.tsx';
import { Output } from '../ui/text.tsx';
import { Fields } from './fields.tsx';
import { type OpenForm, useAnswering } from './use-answering.ts';

/** A question that is not a gate. */
export function FormCard({ taskId, form }: { taskId: string; form: OpenForm }): ReactNode {
  const { answers, edit, canSend, sending, error, formProps } = useAnswering(taskId, form);
  return (
    <form className="card space-y-4 border-warn/50 p-4" {...formProps}>
      <h2 className="font-semibold">{reveal(form.title)}</h2>
      {form.escalation?.detail && <Output text={form.escalation.detail} className="max-h-48 overflow-auto" />}
      {form.about && (
        <div className="border-l-2 border-edge pl-3.5">
          <Markdown text={form.about} />
        </div>
      )}
      <Fields fields={form.fields} answers={answers} edit={edit} />
      <ErrorCallout error={error} />
      <Button type="submit" look="primary" className="max-sm:w-full" busy={sending} disabled={!canSend}>
        Send <Key>{SUBMIT_KEYS}</Key>
      </Button>
    </form>
  );
}
