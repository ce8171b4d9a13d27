import { ChevronRight } from 'lucide-react';
import { memo, type ReactNode, use, useState } from 'react';
import { imageTypeOf } from '../../core/protocol/images.ts';
import { plural, reveal } from '../../core/protocol/text.ts';
import { Badge } from '../ui/badge.tsx';
import { onDemand } from '../ui/on-demand.tsx';
import { useComments } from './comments.ts';
import { Lines, ROW_PX } from './lines.tsx';
import type { FileNotes } from './notes.ts';
import type { FileDiff } from './parse.ts';
import { DiffSetting } from './setting.ts';
import { WhenNear } from './when-near.tsx';

const Images = onDemand(async () => (await import('./images.tsx')).Images);

const MODES: Record<string, string> = { 100755: 'Executable', 120000: 'Symbolic link', 160000: 'Submodule' };
const HEADER_PX = 36;
const MAX_OPEN_LINES = 1000;

/** Such a file is mostly generated, and starts folded. */
export function isLarge({ lines }: FileDiff): boolean {
  return lines.length > MAX_OPEN_LINES;
}

export function LineCounts({ added, removed }: { added: number; removed: number }): ReactNode {
  return (
    <span className="flex shrink-0 gap-1.5 text-xs font-medium tabular-nums">
      {added > 0 && <span className="text-good">+{added}</span>}
      {removed > 0 && <span className="text-bad">−{removed}</span>}
    </span>
  );
}

interface Props {
  file: FileDiff;
  index: number;
  notes: FileNotes;
  isWhole: boolean;
  isViewed: boolean;
  onViewed: ((index: number) => void) | undefined;
}

export const FileView = memo(function FileView(props: Props): ReactNode {
  const { file, index, isViewed } = props;
  const rows = isViewed || isLarge(file) ? 0 : file.lines.length;
  return (
    <div
      data-file={index}
      tabIndex={-1}
      className="card outline-offset-0 max-sm:-mx-4 max-sm:rounded-none max-sm:border-x-0"
    >
      <WhenNear stays estimate={HEADER_PX + rows * ROW_PX}>
        <File {...props} />
      </WhenNear>
    </div>
  );
});

function File({ file, index, notes, isWhole, isViewed, onViewed }: Props): ReactNode {
  // Folding by hand lasts until the mark changes.
  const [chosen, setChosen] = useState<{ isOpen: boolean; isViewed: boolean }>();
  if (chosen && chosen.isViewed !== isViewed) setChosen(undefined);
  const isOpen = chosen?.isOpen ?? !(isViewed || isLarge(file));
  return (
    <>
      <div className="sticky top-12 z-10 flex items-center bg-subtle shadow-[0_1px_var(--color-line)]">
        <button
          type="button"
          aria-expanded={isOpen}
          className="flex min-w-0 grow items-center gap-2 px-3 py-2 text-left -outline-offset-2 pointer-coarse:min-h-11"
          onClick={() => setChosen({ isOpen: !isOpen, isViewed })}
        >
          <ChevronRight
            className={`text-muted motion-safe:transition-transform ${isOpen ? 'rotate-90' : ''}`}
          />
          <Title file={file} notes={notes} />
          <LineCounts added={file.added} removed={file.removed} />
        </button>
        {onViewed && (
          <label className="flex shrink-0 cursor-pointer items-center gap-1.5 self-stretch pr-3 pl-1 text-xs text-muted pointer-coarse:px-3.5">
            <input
              type="checkbox"
              aria-label={`Viewed ${reveal(file.path)}`}
              className="size-3.5 accent-primary pointer-coarse:size-4.5"
              checked={isViewed}
              onChange={() => onViewed(index)}
            />
            <span className="max-sm:hidden">Viewed</span>
          </label>
        )}
      </div>
      {isOpen && <Body file={file} notes={notes} isWhole={isWhole} />}
    </>
  );
}

function modeNote({ oldMode, newMode }: FileDiff): string | undefined {
  return oldMode && newMode ? `Mode ${oldMode} → ${newMode}` : MODES[newMode ?? oldMode ?? ''];
}

function Title({ file, notes }: Pick<Props, 'file' | 'notes'>): ReactNode {
  const findings = [...notes.findings.values()].flat().filter(({ disposition }) => disposition === 'open');
  const mode = modeNote(file);
  return (
    <span className="flex min-w-0 grow flex-wrap items-center gap-x-2 gap-y-1">
      <code className="text-xs/5 font-medium whitespace-pre-wrap">
        {file.from && <span className="font-normal text-muted">{reveal(file.from)} → </span>}
        {reveal(file.path)}
      </code>
      {file.status === 'added' && <Badge tone="good">New</Badge>}
      {file.status === 'deleted' && <Badge tone="bad">Deleted</Badge>}
      {file.status === 'renamed' && <Badge>Renamed</Badge>}
      {file.binary && <Badge>Binary</Badge>}
      {isLarge(file) && <Badge>Large</Badge>}
      {mode && <Badge tone="warn">{mode}</Badge>}
      {findings.length > 0 && <Badge tone="warn">{plural(findings.length, 'finding')}</Badge>}
      <CommentCount path={file.path} />
      {notes.since?.isChanged && <Badge tone="accent">Changed since you looked</Badge>}
      {notes.reasons.length > 0 && (
        <span className="text-xs text-muted">{reveal(notes.reasons.join(' · '))}</span>
      )}
    </span>
  );
}

/** So that a folded file still shows that it has some. */
function CommentCount({ path }: { path: string }): ReactNode {
  const { written } = useComments(use(DiffSetting).commenting?.taskId ?? '');
  const count = written.filter((comment) => comment.path === path).length;
  return count > 0 && <Badge tone="accent">{plural(count, 'comment')}</Badge>;
}

function whyNoLines({ binary, status }: FileDiff): string {
  if (binary) return 'A binary file is not shown.';
  return status === 'added' || status === 'deleted' ? 'The file is empty.' : 'No lines changed.';
}

function Body({ file, notes, isWhole }: Pick<Props, 'file' | 'notes' | 'isWhole'>): ReactNode {
  const { fileUrl } = use(DiffSetting);
  const hasLines = file.lines.length > 0;
  // Any other image with lines is a link, or a pointer into Git LFS.
  const isImage = file.binary
    ? imageTypeOf(file.path)
    : hasLines && imageTypeOf(file.path) === 'image/svg+xml';
  const images = isImage && fileUrl && <Images file={file} fileUrl={fileUrl} />;
  return (
    <>
      {images}
      {hasLines && <Lines file={file} notes={notes} isWhole={isWhole} />}
      {!images && !hasLines && <p className="px-4 py-3 text-sm text-muted">{whyNoLines(file)}</p>}
    </>
  );
}
