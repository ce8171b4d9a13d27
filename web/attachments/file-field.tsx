import { getRouteApi } from '@tanstack/react-router';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Attachment } from '../../core/protocol/attachments.ts';
import { useDraft } from '../ui/draft.ts';
import { Picker } from './picker.tsx';
import { AttachmentRow, Rows } from './rows.tsx';
import { answerSlot, dismissFailed, type Picked, startUpload, useUploads } from './uploads.ts';

const route = getRouteApi('/signed-in/tasks/$id');

interface Props {
  id: string;
  label: string;
  answer: unknown;
  onChange(answer: string): void;
}

/** A question that is answered with one file or folder. Another takes its place. */
export function FileField({ id, label, answer, onChange }: Props): ReactNode {
  const task = route.useParams().id;
  const slot = answerSlot(task, id);
  const area = useRef<HTMLFieldSetElement>(null);
  const uploads = useUploads(slot);
  const [{ attachment }, keep] = useDraft<{ attachment?: Attachment }>(slot, {});
  function take(whole: Attachment): void {
    keep({ attachment: whole });
    onChange(whole.id);
  }
  function pick([picked]: Picked[]): void {
    if (!picked) return;
    for (const earlier of uploads) earlier.dismiss();
    onChange('');
    startUpload(picked, { slot, destination: { question: task }, take });
  }
  // One that failed would otherwise hold the form back from a field that is no longer shown.
  useEffect(() => () => dismissFailed(slot), [slot]);

  return (
    <fieldset ref={area} className="min-w-0 space-y-3">
      <legend className="mb-1.5 text-sm font-medium">{label}</legend>
      <Picker area={area} single onPick={pick} />
      <Rows uploads={uploads}>
        {attachment && attachment.id === answer && (
          <AttachmentRow attachment={attachment} onRemove={() => onChange('')} />
        )}
      </Rows>
    </fieldset>
  );
}
