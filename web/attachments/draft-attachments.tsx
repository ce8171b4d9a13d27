import type { ReactNode } from 'react';
import type { Attachment } from '../../core/protocol/attachments.ts';
import { useDraft } from '../ui/draft.ts';
import { Picker } from './picker.tsx';
import { AttachmentRow, Rows } from './rows.tsx';
import { type Picked, startUpload, useIsUploading, useUploads } from './uploads.ts';

const SLOT = 'new-task-attachments';
const NONE = { whole: [] as (Attachment & { runner: string })[] };

/** What the new-task form needs to know. It may start only if `areReady`. */
export function useDraftAttachments(runner: string | undefined): {
  ids: string[];
  areReady: boolean;
  clear(): void;
} {
  const [{ whole }, edit] = useDraft(SLOT, NONE);
  return {
    ids: whole.map(({ id }) => id),
    areReady: !useIsUploading(SLOT) && whole.every((attachment) => attachment.runner === runner),
    clear: () => edit(NONE),
  };
}

/** Each is uploaded as soon as it is picked, and stays with the draft. */
export function DraftAttachments({ runner, onChange }: { runner: string; onChange(): void }): ReactNode {
  const [{ whole }, edit] = useDraft(SLOT, NONE);
  function add(all: Picked[]): void {
    const take = (attachment: Attachment) =>
      edit((draft) => ({ whole: [...draft.whole, { ...attachment, runner }] }));
    for (const picked of all) startUpload(picked, { slot: SLOT, destination: { runner }, take });
  }
  function remove(id: string): void {
    edit({ whole: whole.filter((attachment) => attachment.id !== id) });
    onChange();
  }
  return (
    <section aria-label="Attachments" className="space-y-3">
      <Picker onPick={add} />
      <Rows uploads={useUploads(SLOT)}>
        {whole.map((attachment) => (
          <AttachmentRow key={attachment.id} attachment={attachment} onRemove={() => remove(attachment.id)}>
            {attachment.runner !== runner && (
              <p role="alert" className="text-bad">
                It was uploaded to another runner. Remove it, and attach it again.
              </p>
            )}
          </AttachmentRow>
        ))}
      </Rows>
    </section>
  );
}
