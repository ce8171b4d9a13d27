import { ChevronRight } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { reveal } from '../../core/protocol/text.ts';
import { Badge } from '../ui/badge.tsx';
import { Markdown } from '../ui/markdown.tsx';
import { Output, PlainText, revealLines } from '../ui/text.tsx';
import type { Row } from './rows.ts';

interface Props {
  row: Row;
  /** The list remembers this, because a row is forgotten once it is out of sight. */
  open: boolean;
  onToggle(key: string): void;
}

export const RowView = memo(function RowView({ row, open, onToggle }: Props): ReactNode {
  const { entry } = row;
  const result = row.result?.entry;
  const fold = { open, onToggle: () => onToggle(row.key) };
  switch (entry.type) {
    case 'text':
      return (
        <div className="py-1.5">
          <Markdown text={entry.text} />
        </div>
      );
    case 'output':
      return <pre className="font-mono text-xs/5 whitespace-pre-wrap">{revealLines(entry.text)}</pre>;
    case 'note':
      return <p className="py-1 text-sm whitespace-pre-wrap text-muted">{reveal(entry.text)}</p>;
    case 'thinking':
      return (
        <Folded {...fold} name={<span data-unsearched>Thinking</span>}>
          <div className="text-muted">
            <PlainText text={entry.text} />
          </div>
        </Folded>
      );
    case 'tool_call':
      return (
        <Folded {...fold} name={reveal(entry.name)} summary={entry.summary} failed={result?.failed}>
          {entry.text && <Output text={entry.text} />}
          {result && <Output text={result.text || '(no output)'} />}
        </Folded>
      );
    case 'tool_result':
      return (
        <Folded {...fold} name={<span data-unsearched>Result</span>} failed={entry.failed}>
          <Output text={entry.text} />
        </Folded>
      );
  }
});

interface FoldedProps {
  name: ReactNode;
  summary?: string;
  failed?: boolean;
  open: boolean;
  onToggle(): void;
  children: ReactNode;
}

function Folded({ name, summary, failed, open, onToggle, children }: FoldedProps): ReactNode {
  return (
    <div className="text-sm">
      <button
        type="button"
        aria-expanded={open}
        className="flex min-h-7 w-full items-center gap-2 text-left text-muted -outline-offset-2 hover:text-ink pointer-coarse:min-h-11"
        onClick={onToggle}
      >
        <ChevronRight className={`motion-safe:transition-transform ${open ? 'rotate-90' : ''}`} />
        <span className="max-w-1/2 shrink-0 truncate font-medium">{name}</span>
        {summary && <code className="truncate text-xs">{reveal(summary)}</code>}
        {failed && (
          <span data-unsearched className="flex">
            <Badge tone="bad">Failed</Badge>
          </span>
        )}
      </button>
      {open && <div className="space-y-1.5 pb-2 pl-6">{children}</div>}
    </div>
  );
}
