import type { ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import { revealLines } from './text.tsx';

interface TreeNode {
  type: string;
  value?: string;
  children?: TreeNode[];
}

/** Runs after parsing, because an entity such as `&#x202e;` only then becomes a hidden character. */
function revealTree(node: TreeNode): void {
  if (node.value) node.value = revealLines(node.value);
  node.children?.forEach(revealTree);
}

/** A model's headings stay out of the page's own outline. */
function Heading({ children }: { children?: ReactNode }): ReactNode {
  return <p className="font-semibold">{children}</p>;
}

const components: Components = {
  ...Object.fromEntries(['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((tag) => [tag, Heading])),
  // Loading an image would tell its host what the address holds.
  img: ({ alt, src }) => <span className="text-muted">{revealLines(`[image: ${alt || src}]`)}</span>,
  a: ({ href = '', children }) =>
    /^https?:\/\//i.test(href) ? (
      <a href={href} title={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : (
      children
    ),
};

export function ParsedMarkdown({ text }: { text: string }): ReactNode {
  return (
    <div className="markdown">
      <ReactMarkdown components={components} rehypePlugins={[() => revealTree]}>
        {text}
      </ReactMarkdown>
    </div>
  );
}
