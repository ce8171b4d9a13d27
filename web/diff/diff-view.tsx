import { memo, type ReactNode, useMemo, useState } from 'react';
import type { Change, Insights } from '../../core/protocol/evidence.ts';
import type { Finding } from '../../core/protocol/review.ts';
import { plural, reveal, someOf } from '../../core/protocol/text.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { Section } from '../ui/page.tsx';
import { FileView, LineCounts } from './file-view.tsx';
import { type FileNotes, inOrderOfRisk, notesOn } from './notes.ts';
import { type FileDiff, parseDiff } from './parse.ts';
import { UnshownFiles } from './unshown-files.tsx';

const FILES_AT_ONCE = 100;
const MAX_OPEN_LINES_IN_A_FILE = 400;
const MAX_OPEN_LINES = 1200;

/** The files that start unfolded: as many as can be drawn without a pause. */
function unfolded(files: FileDiff[]): Set<FileDiff> {
  const open = new Set<FileDiff>();
  let room = MAX_OPEN_LINES;
  for (const file of files) {
    if (file.lines.length > Math.min(room, MAX_OPEN_LINES_IN_A_FILE)) continue;
    room -= file.lines.length;
    open.add(file);
  }
  return open;
}

interface Props {
  text: string;
  change: Change;
  insights: Insights;
  findings: Finding[] | undefined;
  /** The diff that the person last looked at, if that was of another tree. */
  earlier: string | undefined;
}

export const DiffView = memo(function DiffView({
  text,
  change,
  insights,
  findings,
  earlier,
}: Props): ReactNode {
  const parsed = useMemo(() => parseDiff(text), [text]);
  const before = useMemo(() => (earlier === undefined ? undefined : parseDiff(earlier)), [earlier]);
  const files = inOrderOfRisk(parsed, insights);
  const notes = notesOn(files, insights, findings ?? [], before);
  const [shown, setShown] = useState(FILES_AT_ONCE);
  const open = unfolded(files);
  const total = (kind: 'added' | 'removed') => files.reduce((sum, file) => sum + file[kind], 0);
  const folded = files.length - open.size;

  const aside = (
    <>
      {plural(change.fileCount, 'file')}
      {!change.diffCut && <LineCounts added={total('added')} removed={total('removed')} />}
      {folded > 0 && <span className="ml-auto">{folded} folded for size</span>}
    </>
  );
  return (
    <Section title="Changes" aside={aside}>
      {change.diffCut && (
        <Callout tone="warn" title="The diff is too large to show whole.">
          <p>It stops partway through. Approving covers all of the change, including what is not shown.</p>
        </Callout>
      )}
      {before && <SinceYouLooked notes={notes} before={before} />}
      {change.fileCount === 0 && <p className="card px-4 py-3 text-muted">Nothing differs from the base.</p>}
      <div className="space-y-3">
        {[...notes].slice(0, shown).map(([file, fileNotes]) => (
          // A file that became a link appears twice, as deleted and as added.
          <FileView
            key={`${file.status} ${file.path}`}
            file={file}
            notes={fileNotes}
            startOpen={open.has(file)}
          />
        ))}
        {files.length > shown && (
          <Button className="w-full" onClick={() => setShown(shown + FILES_AT_ONCE)}>
            Show more ({plural(files.length - shown, 'file')} left)
          </Button>
        )}
        {change.diffCut && <UnshownFiles change={change} shown={files} />}
      </div>
    </Section>
  );
});

function SinceYouLooked({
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
