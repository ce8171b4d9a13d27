import { Columns2, FolderTree, Rows2 } from 'lucide-react';
import { memo, type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import { createPortal } from 'react-dom';
import type { Change, Insights } from '../../core/protocol/evidence.ts';
import type { Finding } from '../../core/protocol/review.ts';
import { plural } from '../../core/protocol/text.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { useCommands } from '../ui/commands.ts';
import { useDraft } from '../ui/draft.ts';
import { dialogOnDemand, onDemand } from '../ui/on-demand.tsx';
import { Section } from '../ui/page.tsx';
import { Segmented } from '../ui/segmented.tsx';
import { useIsWide } from '../ui/use-is-wide.ts';
import { FileView, isLarge, LineCounts } from './file-view.tsx';
import { currentFile, focusFirstChange, stepThroughFiles } from './navigate.ts';
import { inOrderOfRisk, notesOn } from './notes.ts';
import { parseDiff } from './parse.ts';
import { type Abilities, DiffSetting } from './setting.ts';
import { SinceYouLooked } from './since-you-looked.tsx';
import { UnshownFiles } from './unshown-files.tsx';
import { useViewed } from './viewed.ts';

const FileTree = onDemand(async () => (await import('./file-tree.tsx')).FileTree);
const FileTreeSheet = dialogOnDemand(async () => (await import('./file-tree.tsx')).FileTreeSheet);

const FILES_AT_ONCE = 1000;
const MAX_EAGER_LINES = 1200;
const LAYOUTS = [
  { value: false, label: 'Unified', Icon: Rows2 },
  { value: true, label: 'Split', Icon: Columns2 },
];

interface Props extends Abilities {
  text: string;
  change: Change;
  insights?: Insights;
  findings?: Finding[] | undefined;
  /** The diff that the person last looked at, if that was of another tree. */
  earlier?: string | undefined;
  /** The task whose files can be marked as viewed. */
  taskId?: string;
  /** Where a wide page has room for the file tree. */
  treeSlot?: Element | null;
}

export const DiffView = memo(function DiffView(props: Props): ReactNode {
  const { text, change, insights, findings, earlier, taskId, treeSlot, fileUrl, commenting } = props;
  const parsed = useMemo(() => parseDiff(text), [text]);
  const before = useMemo(() => (earlier === undefined ? undefined : parseDiff(earlier)), [earlier]);
  const all = useMemo(() => inOrderOfRisk(parsed, insights), [parsed, insights]);
  const notes = useMemo(
    () => notesOn(all, insights, findings ?? [], before),
    [all, insights, findings, before],
  );
  const [limit, setLimit] = useState(FILES_AT_ONCE);
  const files = useMemo(() => all.slice(0, limit), [all, limit]);
  const [viewed, toggleViewed] = useViewed(taskId, files);
  const [isPicking, setIsPicking] = useState(false);

  const isWide = useIsWide();
  const [{ prefersSplit }, prefer] = useDraft('diff', { prefersSplit: false });
  const isSplit = useDeferredValue(prefersSplit && isWide);
  // A file's heading costs about as much to draw as five lines.
  const isEager = files.reduce((sum, file) => sum + file.lines.length + 5, 0) <= MAX_EAGER_LINES;
  const setting = useMemo(
    () => ({ isSplit, isEager, fileUrl, commenting }),
    [isSplit, isEager, fileUrl, commenting],
  );
  const tree =
    isWide &&
    treeSlot &&
    files.length > 1 &&
    createPortal(
      <Section title="Files">
        <FileTree files={files} viewed={viewed} />
      </Section>,
      treeSlot,
    );

  useCommands('Diff', [
    { label: 'Next file', key: 'j', run: () => stepThroughFiles(1) },
    { label: 'Previous file', key: 'k', run: () => stepThroughFiles(-1) },
    { label: 'Go to a file', key: 't', run: () => setIsPicking(true) },
    taskId !== undefined && {
      label: 'Mark the file as viewed',
      key: 'v',
      run: () => toggleViewed(currentFile()),
    },
    commenting !== undefined && {
      label: 'Pick a line to comment on, with ↑ ↓ ↵',
      key: 'c',
      run: focusFirstChange,
    },
    isWide && {
      label: 'Switch between unified and split',
      key: 's',
      run: () => prefer({ prefersSplit: !prefersSplit }),
    },
  ]);

  const total = (kind: 'added' | 'removed') => all.reduce((sum, file) => sum + file[kind], 0);
  const folded = files.filter(isLarge).length;
  const aside = (
    <>
      <span className="flex grow flex-wrap items-center gap-x-2">
        {plural(change.fileCount, 'file')}
        {!change.diffCut && <LineCounts added={total('added')} removed={total('removed')} />}
        {viewed.size > 0 && <span>· {viewed.size} viewed</span>}
        {folded > 0 && <span>· {folded} folded for size</span>}
      </span>
      {files.length > 1 && (
        <Button look="quiet" className="max-lg:-mr-3" onClick={() => setIsPicking(true)}>
          <FolderTree /> Files
        </Button>
      )}
      {isWide && (
        <Segmented
          label="Layout"
          options={LAYOUTS}
          value={prefersSplit}
          onChange={(value) => prefer({ prefersSplit: value })}
        />
      )}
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
      {commenting && (
        <p className="text-sm text-muted pointer-fine:hidden">Tap a line’s number to comment on it.</p>
      )}
      {change.fileCount === 0 && <p className="card px-4 py-3 text-muted">Nothing differs.</p>}
      <div className="space-y-3">
        <DiffSetting value={setting}>
          {[...notes].slice(0, limit).map(([file, fileNotes], index) => (
            // A file that became a link appears twice, as deleted and as added.
            <FileView
              key={`${file.status} ${file.path}`}
              file={file}
              index={index}
              notes={fileNotes}
              isWhole={!change.diffCut || file !== parsed.at(-1)}
              isViewed={viewed.has(file)}
              onViewed={taskId ? toggleViewed : undefined}
            />
          ))}
        </DiffSetting>
        {all.length > limit && (
          <Button className="w-full" onClick={() => setLimit(limit + FILES_AT_ONCE)}>
            Show more ({plural(all.length - limit, 'file')} left)
          </Button>
        )}
        {change.diffCut && <UnshownFiles change={change} shown={all} />}
      </div>
      {tree}
      {isPicking && <FileTreeSheet files={files} viewed={viewed} onClose={() => setIsPicking(false)} />}
    </Section>
  );
});
