import { type KeyboardEvent, memo, type ReactNode } from 'react';
import { Code } from './code.tsx';
import type { Span } from './edits.ts';
import type { Token } from './highlight/tokens.ts';
import type { Line } from './parse.ts';
import type { Side } from './setting.ts';

const KINDS = {
  added: { sign: '+', look: 'bg-good-soft [--mark:var(--color-good-mark)]' },
  removed: { sign: '−', look: 'bg-bad-soft [--mark:var(--color-bad-mark)]' },
  context: { sign: '', look: '' },
};
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

/** The arrow keys go from line to line, since a tab stop on each would trap the keyboard in a long diff. */
function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = STEPS[event.key];
  if (!step) return;
  event.preventDefault();
  const gutters = [...document.querySelectorAll<HTMLElement>('[data-gutter]')];
  gutters[gutters.indexOf(event.currentTarget) + step]?.focus();
}

interface Props {
  line: Line;
  /** The half that it is in, if the diff is split. */
  half: Side | undefined;
  tokens: Token[] | undefined;
  edit: Span | undefined;
  markCrlf: boolean;
  isUntested: boolean;
  /** Since the person last looked. */
  isNew: boolean;
  onComment: ((line: Line) => void) | undefined;
}

export const LineView = memo(function LineView(props: Props): ReactNode {
  const { line, half, tokens, edit, markCrlf, isUntested, isNew, onComment } = props;
  const { oldNumber, newNumber } = line;
  const { sign, look } = KINDS[line.kind as keyof typeof KINDS];
  // A phone has room for one number.
  const numbers = (
    <>
      {half !== 'new' && (
        <span className={newNumber === null ? '' : 'max-sm:hidden'} data-number={oldNumber} />
      )}
      {half !== 'old' && (
        <span className={newNumber === null ? 'max-sm:hidden' : ''} data-number={newNumber} />
      )}
      <span data-sign>{sign}</span>
    </>
  );
  return (
    <span className={`diff-line ${look} ${isNew ? 'shadow-[inset_3px_0_var(--color-accent)]' : ''}`}>
      {onComment ? (
        <button
          type="button"
          data-gutter={line.kind}
          tabIndex={-1}
          aria-label={`Comment on ${sign && `${line.kind} `}line ${newNumber ?? oldNumber}`}
          className="diff-gutter"
          onClick={() => onComment(line)}
          onKeyDown={moveFocus}
        >
          {numbers}
        </button>
      ) : (
        <span className="diff-gutter">{numbers}</span>
      )}
      <span className="min-w-0 grow pr-3 whitespace-pre-wrap">
        <Code text={line.text} tokens={tokens} edit={edit} />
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
