import { memo, type ReactNode, useMemo, useState } from 'react';
import type { Change } from '../../core/protocol/evidence.ts';
import { plural } from '../../core/protocol/text.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { Section } from '../ui/page.tsx';
import { FileView, LineCounts } from './file-view.tsx';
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

export const DiffView = memo(function DiffView({
  text,
  change,
}: {
  text: string;
  change: Change;
}): ReactNode {
  const files = useMemo(() => parseDiff(text), [text]);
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
      {change.fileCount === 0 && <p className="card px-4 py-3 text-muted">Nothing differs from the base.</p>}
      <div className="space-y-3">
        {files.slice(0, shown).map((file) => (
          // A file that became a link appears twice, as deleted and as added.
          <FileView key={`${file.status} ${file.path}`} file={file} startOpen={open.has(file)} />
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
