import { Fragment, memo, type ReactNode, useMemo, useState } from 'react';
import { plural, reveal } from '../../core/protocol/text.ts';
import { FindingCard } from '../findings/finding-card.tsx';
import { Button } from '../ui/button.tsx';
import { editsWithin, type Span } from './edits.ts';
import type { FileNotes } from './notes.ts';
import type { Line } from './parse.ts';

const LINES_AT_ONCE = 500;
const CHARS_AT_ONCE = 2000;

const KINDS = {
  added: { sign: '+', row: 'bg-good-soft', mark: 'bg-good-mark' },
  removed: { sign: '−', row: 'bg-bad-soft', mark: 'bg-bad-mark' },
  context: { sign: '', row: '', mark: '' },
};
const NUMBER = 'w-[calc(var(--digits)*1ch+1rem)] shrink-0 pr-1.5 text-right text-muted select-none';

export function Lines({ lines, notes }: { lines: Line[]; notes: FileNotes }): ReactNode {
  const [shown, setShown] = useState(LINES_AT_ONCE);
  const edits = useMemo(() => editsWithin(lines), [lines]);
  // Line endings are noise where they agree. Where they differ, they may be the whole change.
  const markCrlf = lines.some((line) => line.kind !== 'hunk' && line.ending === 'lf');
  const highest = lines.reduce((max, line) => Math.max(max, line.oldNumber ?? 0, line.newNumber ?? 0), 10);

  return (
    <>
      <code className="block text-xs/5" style={{ ['--digits' as string]: String(highest).length }}>
        {lines.slice(0, shown).map((line, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the lines of one diff never move.
          <Fragment key={index}>
            <Row
              line={line}
              edit={edits.get(line)}
              markCrlf={markCrlf}
              isUntested={notes.untested.has(line)}
              isNew={notes.since?.lines.has(line) ?? false}
            />
            {notes.findings.get(line)?.map((finding) => (
              <div key={finding.id} className="card m-2">
                <FindingCard finding={finding} startOpen={finding.disposition === 'open'} onItsLine />
              </div>
            ))}
          </Fragment>
        ))}
      </code>
      {lines.length > shown && (
        <Button look="quiet" className="w-full" onClick={() => setShown(shown + LINES_AT_ONCE)}>
          Show more ({plural(lines.length - shown, 'line')} left)
        </Button>
      )}
    </>
  );
}

interface RowProps {
  line: Line;
  edit: Span | undefined;
  markCrlf: boolean;
  isUntested: boolean;
  /** Since the person last looked. */
  isNew: boolean;
}

const Row = memo(function Row({ line, edit, markCrlf, isUntested, isNew }: RowProps): ReactNode {
  if (line.kind === 'hunk') {
    return (
      <span className="block truncate bg-accent-soft/60 px-3 py-0.5 text-muted">{reveal(line.text)}</span>
    );
  }
  const { sign, row, mark } = KINDS[line.kind];
  return (
    <span className={`flex ${row} ${isNew ? 'shadow-[inset_3px_0_var(--color-accent)]' : ''}`}>
      <span className={`${NUMBER} ${line.newNumber === null ? '' : 'max-sm:hidden'}`}>{line.oldNumber}</span>
      <span className={`${NUMBER} ${line.newNumber === null ? 'max-sm:hidden' : ''}`}>{line.newNumber}</span>
      <span className="w-5 shrink-0 text-center text-muted select-none">{sign}</span>
      <span className="min-w-0 grow pr-3 whitespace-pre-wrap">
        {edit ? <Edited text={line.text} edit={edit} mark={mark} /> : <Clipped text={line.text} />}
        {line.ending === 'crlf' && markCrlf && <Aside>CRLF</Aside>}
        {isUntested && <Aside>not run by tests</Aside>}
        {line.ending === 'none' && <Aside>no newline at the end</Aside>}
      </span>
    </span>
  );
});

function Aside({ children }: { children: string }): ReactNode {
  return (
    <span className="ml-2 rounded border border-edge px-1 font-sans text-[11px] whitespace-nowrap text-muted select-none">
      {children}
    </span>
  );
}

function Edited({ text, edit: [start, end], mark }: { text: string; edit: Span; mark: string }): ReactNode {
  return (
    <>
      {reveal(text.slice(0, start))}
      <span className={`rounded-xs ${mark}`}>{reveal(text.slice(start, end))}</span>
      {reveal(text.slice(end))}
    </>
  );
}

/** A minified file can be one line of a million characters. */
function Clipped({ text }: { text: string }): ReactNode {
  const [shown, setShown] = useState(CHARS_AT_ONCE);
  return (
    <>
      {reveal(text.slice(0, shown))}
      {text.length > shown && (
        <button
          type="button"
          className="ml-2 font-sans text-accent underline"
          onClick={() => setShown(shown * 10)}
        >
          Show more ({plural(text.length - shown, 'character')} left)
        </button>
      )}
    </>
  );
}
