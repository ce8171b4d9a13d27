import type { ReactNode } from 'react';
import { plural, reveal, someOf } from '../../core/protocol/text.ts';
import { Callout } from '../ui/callout.tsx';
import type { FileNotes } from './notes.ts';
import type { FileDiff } from './parse.ts';

export function SinceYouLooked({
  notes,
  before,
}: {
  notes: Map<FileDiff, FileNotes>;
  before: FileDiff[];
}): ReactNode {
  const changed = [...notes].filter(([, { since }]) => since?.isChanged).map(([{ path }]) => path);
  const paths = new Set(Array.from(notes.keys(), ({ path }) => path));
  const dropped = before.map(({ path }) => path).filter((path) => !paths.has(path));
  return (
    <Callout
      tone="accent"
      title={`${plural(changed.length + dropped.length, 'file')} changed since you last looked.`}
    >
      {changed.length > 0 && <p>{reveal(someOf(changed))}. A bar marks the lines that are new to you.</p>}
      {dropped.length > 0 && <p>No longer part of the change: {reveal(someOf(dropped))}.</p>}
    </Callout>
  );
}
