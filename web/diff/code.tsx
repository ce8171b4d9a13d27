import { type ReactNode, useState } from 'react';
import { plural, reveal } from '../../core/protocol/text.ts';
import type { Span } from './edits.ts';
import type { Token } from './highlight/tokens.ts';

const CHARS_AT_ONCE = 2000;

interface Props {
  text: string;
  tokens: Token[] | undefined;
  edit: Span | undefined;
}

/** One line's text, in its colours, with the part that changed marked. Tokens only ever say where to cut it. */
export function Code({ text, tokens = [], edit }: Props): ReactNode {
  if (text.length > CHARS_AT_ONCE) return <Clipped text={text} />;

  function coloured(from: number, to: number): ReactNode[] {
    let start = from;
    return [...tokens, [to, ''] as Token].map(([end, className]) => {
      const [at, piece] = [start, reveal(text.slice(start, Math.min(end, to)))];
      start = Math.max(start, end);
      return piece && className ? (
        <span key={at} className={className}>
          {piece}
        </span>
      ) : (
        piece
      );
    });
  }
  if (!edit) return coloured(0, text.length);
  return (
    <>
      {coloured(0, edit[0])}
      <span className="rounded-xs bg-(--mark)">{coloured(...edit)}</span>
      {coloured(edit[1], text.length)}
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
