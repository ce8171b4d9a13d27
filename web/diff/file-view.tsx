import type { ReactNode } from 'react';
import { plural, reveal } from '../../core/protocol/text.ts';
import { Badge } from '../ui/badge.tsx';
import { Fold } from '../ui/fold.tsx';
import { Lines } from './lines.tsx';
import type { FileNotes } from './notes.ts';
import type { FileDiff } from './parse.ts';

const MODES: Record<string, string> = { 100755: 'Executable', 120000: 'Symbolic link', 160000: 'Submodule' };

export function LineCounts({ added, removed }: { added: number; removed: number }): ReactNode {
  return (
    <span className="flex shrink-0 gap-1.5 text-xs font-medium tabular-nums">
      {added > 0 && <span className="text-good">+{added}</span>}
      {removed > 0 && <span className="text-bad">−{removed}</span>}
    </span>
  );
}

function modeNote({ oldMode, newMode }: FileDiff): string | undefined {
  return oldMode && newMode ? `Mode ${oldMode} → ${newMode}` : MODES[newMode ?? oldMode ?? ''];
}

function whyNoLines({ binary, status }: FileDiff): string {
  if (binary) return 'A binary file is not shown.';
  return status === 'added' || status === 'deleted' ? 'The file is empty.' : 'No lines changed.';
}

export function FileView({
  file,
  notes,
  startOpen,
}: {
  file: FileDiff;
  notes: FileNotes;
  startOpen: boolean;
}): ReactNode {
  const findings = [...notes.findings.values()].flat().filter(({ disposition }) => disposition === 'open');
  const mode = modeNote(file);
  const summary = (
    <>
      <span className="flex min-w-0 grow flex-wrap items-center gap-x-2 gap-y-1">
        <code className="text-xs/5 font-medium whitespace-pre-wrap">
          {file.from && <span className="font-normal text-muted">{reveal(file.from)} → </span>}
          {reveal(file.path)}
        </code>
        {file.status === 'added' && <Badge tone="good">New</Badge>}
        {file.status === 'deleted' && <Badge tone="bad">Deleted</Badge>}
        {file.status === 'renamed' && <Badge>Renamed</Badge>}
        {file.binary && <Badge>Binary</Badge>}
        {mode && <Badge tone="warn">{mode}</Badge>}
        {findings.length > 0 && <Badge tone="warn">{plural(findings.length, 'finding')}</Badge>}
        {notes.since?.isChanged && <Badge tone="accent">Changed since you looked</Badge>}
        {notes.reasons.length > 0 && (
          <span className="text-xs text-muted">{reveal(notes.reasons.join(' · '))}</span>
        )}
      </span>
      <LineCounts added={file.added} removed={file.removed} />
    </>
  );
  return (
    <Fold
      className="card"
      startOpen={startOpen}
      summary={summary}
      summaryClassName="sticky top-12 z-10 bg-subtle px-3 py-2 shadow-[0_1px_var(--color-line)]"
    >
      {file.lines.length > 0 ? (
        <Lines lines={file.lines} notes={notes} />
      ) : (
        <p className="px-4 py-3 text-sm text-muted">{whyNoLines(file)}</p>
      )}
    </Fold>
  );
}
