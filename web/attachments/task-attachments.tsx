import { type ReactNode, useState } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import type { Attachment } from '../../core/protocol/attachments.ts';
import { MAX_SHOWN_FILE } from '../../core/protocol/constants.ts';
import { imageTypeOf } from '../../core/protocol/images.ts';
import { reveal } from '../../core/protocol/text.ts';
import { act } from '../api/actions.ts';
import { useMayOn } from '../api/permissions.ts';
import { taskPath } from '../api/queries.ts';
import { dialogOnDemand } from '../ui/on-demand.tsx';
import { Section } from '../ui/page.tsx';
import { Picker } from './picker.tsx';
import { AttachmentRow, Rows } from './rows.tsx';
import { type Picked, startUpload, useUploads } from './uploads.ts';

const RemoveDialog = dialogOnDemand(async () => (await import('./remove-dialog.tsx')).RemoveDialog);

export function TaskAttachments({ task }: { task: Task }): ReactNode {
  const { id: slot, runner, attachments } = task;
  const mayChange = useMayOn(task, 'run');
  const uploads = useUploads(slot);
  const [doomed, setDoomed] = useState<Attachment>();
  const pathOf = ({ id }: Attachment): string => `${taskPath(task.id)}/attachments/${id}`;
  function add(all: Picked[]): void {
    const take = ({ id }: Attachment) => act(task.id, 'attachments', { attachments: [id] });
    for (const picked of all) startUpload(picked, { slot, destination: { runner }, take });
  }
  if (!mayChange && attachments.length === 0) return null;

  return (
    <Section title="Attachments">
      <Rows uploads={uploads}>
        {attachments.map((attachment) => (
          <AttachmentRow
            key={attachment.id}
            attachment={attachment}
            href={
              attachment.kind === 'folder' || attachment.kind === 'archive' ? undefined : pathOf(attachment)
            }
            onRemove={mayChange ? () => setDoomed(attachment) : undefined}
          >
            <Thumbnail attachment={attachment} path={pathOf(attachment)} />
          </AttachmentRow>
        ))}
      </Rows>
      {mayChange && <Picker onPick={add} />}
      {doomed && (
        <RemoveDialog name={doomed.name} path={pathOf(doomed)} onClose={() => setDoomed(undefined)} />
      )}
    </Section>
  );
}

/** It comes from the runner, so there is none while that is away. */
function Thumbnail({
  attachment: { kind, name, bytes },
  path,
}: {
  attachment: Attachment;
  path: string;
}): ReactNode {
  const [hasFailed, setHasFailed] = useState(false);
  if (hasFailed || kind !== 'image' || !imageTypeOf(name) || bytes > MAX_SHOWN_FILE.bytes) return null;
  return (
    <img
      src={path}
      alt={reveal(`A preview of ${name}`)}
      loading="lazy"
      className="mt-1.5 max-h-32 rounded-md border"
      onError={() => setHasFailed(true)}
    />
  );
}
