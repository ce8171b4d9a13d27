import { FolderUp, Paperclip } from 'lucide-react';
import { type ReactNode, type RefObject, useRef } from 'react';
import { useOffline } from '../api/connection.ts';
import { Button } from '../ui/button.tsx';
import type { Picked } from './uploads.ts';
import { useIncoming } from './use-incoming.ts';

interface Props {
  /** Where dropping counts. By default, the whole page. */
  area?: RefObject<Element | null>;
  single?: boolean;
  onPick(picked: Picked[]): void;
}

function asFolder(files: File[]): Picked[] {
  const [name] = files[0]?.webkitRelativePath.split('/') ?? [];
  return name ? [{ name, files }] : [];
}

/** Every way to bring a file: choosing it or its folder, dropping it, or pasting it. */
export function Picker({ area, single, onPick }: Props): ReactNode {
  const isOver = useIncoming(onPick, area);
  return (
    <div
      className={`flex flex-wrap items-center gap-x-0.5 rounded-md border border-dashed p-0.5 ${isOver ? 'border-accent bg-accent-soft' : 'border-edge'}`}
    >
      <Chooser attributes={{ multiple: !single }} onChoose={onPick}>
        <Paperclip /> {single ? 'File' : 'Files'}
      </Chooser>
      <Chooser attributes={{ webkitdirectory: '' }} onChoose={(files) => onPick(asFolder(files))}>
        <FolderUp /> Folder
      </Chooser>
      <span className="grow px-2 text-right text-xs text-muted pointer-coarse:hidden">or drop or paste</span>
      {isOver && !area && (
        <div className="pointer-events-none fixed inset-3 z-50 grid place-items-center rounded-xl border-2 border-dashed border-accent bg-accent-soft/80 text-base font-medium text-accent">
          Drop to attach
        </div>
      )}
    </div>
  );
}

interface ChooserProps {
  attributes: object;
  onChoose(files: File[]): void;
  children: ReactNode;
}

function Chooser({ attributes, onChoose, children }: ChooserProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button look="quiet" className="px-2!" disabled={useOffline()} onClick={() => input.current?.click()}>
        <span className="sr-only">Attach </span>
        {children}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        {...attributes}
        onChange={({ target }) => {
          onChoose([...(target.files ?? [])]);
          // Choosing the same file again would otherwise be no change.
          target.value = '';
        }}
      />
    </>
  );
}
