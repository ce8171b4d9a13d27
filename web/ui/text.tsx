import { Fragment, type ReactNode } from 'react';
import { reveal } from '../../core/protocol/text.ts';

/** Like `reveal`, but a CRLF is an ordinary line ending. */
export function revealLines(text: string): string {
  return reveal(text.replaceAll('\r\n', '\n'));
}

export function PlainText({ text }: { text: string }): ReactNode {
  return <p className="leading-relaxed whitespace-pre-wrap">{revealLines(text)}</p>;
}

/** What a program printed. */
export function Output({ text, className = '' }: { text: string; className?: string }): ReactNode {
  return <pre className={`output ${className}`}>{revealLines(text).replace(/^\n+/, '').trimEnd()}</pre>;
}

/** One of Sluice's own sentences, which put commands between backticks. */
export function Sentence({ text }: { text: string }): ReactNode {
  const parts = reveal(text).split(/`([^`]+)`/);
  return (
    <p>
      {parts.map((part, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the parts of a sentence never move.
        <Fragment key={index}>{index % 2 ? <code className="inline-code">{part}</code> : part}</Fragment>
      ))}
    </p>
  );
}
