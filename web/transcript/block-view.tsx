import { memo, type ReactNode } from 'react';
import { reveal } from '../../core/protocol/text.ts';
import { Badge } from '../ui/badge.tsx';
import { Fold } from '../ui/fold.tsx';
import { Markdown } from '../ui/markdown.tsx';
import { Output, PlainText } from '../ui/text.tsx';
import type { Block } from './blocks.ts';

export const BlockView = memo(function BlockView({ entry, result }: Omit<Block, 'key'>): ReactNode {
  switch (entry.type) {
    case 'text':
      return <Markdown text={entry.text} />;
    case 'output':
      return <Output text={entry.text} />;
    case 'note':
      return <p className="text-sm whitespace-pre-wrap text-muted">{reveal(entry.text)}</p>;
    case 'thinking':
      return (
        <Folded name="Thinking">
          <div className="text-muted">
            <PlainText text={entry.text} />
          </div>
        </Folded>
      );
    case 'tool_call':
      return (
        <Folded name={entry.name} summary={entry.summary} failed={result?.failed}>
          {entry.text && <Output text={entry.text} />}
          {result && <Output text={result.text || '(no output)'} />}
        </Folded>
      );
    case 'tool_result':
      return (
        <Folded name="Result" failed={entry.failed}>
          <Output text={entry.text} />
        </Folded>
      );
  }
});

interface FoldedProps {
  name: string;
  summary?: string;
  failed?: boolean;
  children: ReactNode;
}

function Folded({ name, summary, failed, children }: FoldedProps): ReactNode {
  const line = (
    <>
      <span className="max-w-1/2 shrink-0 truncate font-medium">{reveal(name)}</span>
      {summary && <code className="truncate text-xs">{reveal(summary)}</code>}
      {failed && <Badge tone="bad">Failed</Badge>}
    </>
  );
  return (
    <Fold className="text-sm" summary={line} summaryClassName="min-h-6 text-muted hover:text-ink">
      <div className="space-y-1.5 pt-1 pl-6">{children}</div>
    </Fold>
  );
}
