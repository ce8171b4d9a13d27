import { CircleAlert, File, FileArchive, FileText, Folder, Image, RotateCw, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Attachment } from '../../core/protocol/attachments.ts';
import { describeAttachment } from '../../core/protocol/describe-attachment.ts';
import { failureOf } from '../../core/protocol/errors.ts';
import { byteSize, reveal } from '../../core/protocol/text.ts';
import { failedWith } from '../api/http.ts';
import { Button } from '../ui/button.tsx';
import { Spinner } from '../ui/loading.tsx';
import { Sentence } from '../ui/text.tsx';
import type { Upload } from './uploads.ts';

const ICONS = { file: File, image: Image, document: FileText, folder: Folder, archive: FileArchive };

interface RowProps {
  icon: ReactNode;
  name: string;
  href?: string;
  actions: ReactNode;
  children: ReactNode;
}

function Row({ icon, name, href, actions, children }: RowProps): ReactNode {
  const Name = href ? 'a' : 'p';
  return (
    <li className="flex items-start gap-2 text-sm">
      <span className="mt-0.5 shrink-0 text-muted">{icon}</span>
      <div className="min-w-0 grow space-y-0.5 text-xs text-muted">
        <Name
          {...(href && { href, download: name })}
          title={reveal(name)}
          className={`block truncate text-sm text-ink ${href ? 'hover:underline' : ''}`}
        >
          {reveal(name)}
        </Name>
        {children}
      </div>
      {actions}
    </li>
  );
}

function Action({
  label,
  onClick,
  children,
}: {
  label: string;
  onClick(): void;
  children: ReactNode;
}): ReactNode {
  return (
    <Button
      look="quiet"
      aria-label={reveal(label)}
      className="-mt-1 px-2! pointer-coarse:w-11"
      onClick={onClick}
    >
      {children}
    </Button>
  );
}

interface Props {
  attachment: Attachment;
  href?: string;
  onRemove?(): void;
  children?: ReactNode;
}

export function AttachmentRow({ attachment, href, onRemove, children }: Props): ReactNode {
  const { name, kind, notes } = attachment;
  const Icon = ICONS[kind];
  const remove = onRemove && (
    <Action label={`Remove ${name}`} onClick={onRemove}>
      <X />
    </Action>
  );
  return (
    <Row icon={<Icon />} name={name} href={href} actions={remove}>
      <p>{describeAttachment(attachment)}</p>
      {notes.map((note) => (
        <p key={note} className="break-words text-warn">
          {reveal(note)}
        </p>
      ))}
      {children}
    </Row>
  );
}

function UploadRow({ upload: { name, progress, error, retry, dismiss } }: { upload: Upload }): ReactNode {
  const actions = (
    <div className="flex">
      {Boolean(error) && !failedWith(error, 'attachment.refused') && (
        <Action label={`Try ${name} again`} onClick={retry}>
          <RotateCw />
        </Action>
      )}
      <Action label={`Remove ${name}`} onClick={dismiss}>
        <X />
      </Action>
    </div>
  );
  if (error) {
    const { message, next } = failureOf(error);
    return (
      <Row icon={<CircleAlert className="text-bad" />} name={name} actions={actions}>
        <div role="alert" className="break-words text-bad">
          <Sentence text={`${message} ${next}`} />
        </div>
      </Row>
    );
  }
  const { sent = 0, total = 1 } = progress ?? {};
  return (
    <Row icon={<Spinner />} name={name} actions={actions}>
      <p className="tabular-nums">
        {!progress ? 'Waiting…' : sent < total ? `${byteSize(sent)} of ${byteSize(total)}` : 'Reading…'}
      </p>
      <progress
        aria-label={`Uploading ${reveal(name)}`}
        value={sent}
        max={total}
        className="block h-1 w-full appearance-none overflow-hidden rounded-full bg-line [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-bar]:bg-line [&::-webkit-progress-value]:bg-accent"
      />
    </Row>
  );
}

/** The rows of what is whole, and then those of what is on its way. */
export function Rows({ uploads, children }: { uploads: Upload[]; children: ReactNode }): ReactNode {
  return (
    <ul className="space-y-2 empty:hidden">
      {children}
      {uploads.map((upload) => (
        <UploadRow key={upload.key} upload={upload} />
      ))}
    </ul>
  );
}
