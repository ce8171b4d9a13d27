import { type ComponentType, lazy, type ReactNode, Suspense } from 'react';
import { PlainText } from './text.tsx';

// The parser is a third of the page's weight. Plain text stands in until it has loaded, or if it cannot.
const Parsed = lazy<ComponentType<{ text: string }>>(() =>
  import('./parsed-markdown.tsx').then(
    ({ ParsedMarkdown }) => ({ default: ParsedMarkdown }),
    () => ({ default: PlainText }),
  ),
);

export function Markdown({ text }: { text: string }): ReactNode {
  return (
    <Suspense fallback={<PlainText text={text} />}>
      <Parsed text={text} />
    </Suspense>
  );
}
