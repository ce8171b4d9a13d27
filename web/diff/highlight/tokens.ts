import { common, createLowlight } from 'lowlight';

/** A run of one line: where it ends, and its class, which is empty for plain text. */
export type Token = [end: number, className: string];

const lowlight = createLowlight(common);
lowlight.registerAlias({ xml: ['vue', 'svelte', 'astro'], json: ['jsonl'], ruby: ['gemfile', 'rakefile'] });

type Node = ReturnType<typeof lowlight.highlight>['children'][number];

/** The tokens of each line. None if the file's name tells no language. */
export function tokenize(path: string, lines: string[]): Token[][] {
  const language = path.split(/[/.]/).at(-1)?.toLowerCase() ?? '';
  if (!lowlight.registered(language)) return [];

  const tokens: Token[][] = [[]];
  function walk(node: Node, className: string): void {
    if (node.type === 'element') {
      for (const child of node.children) walk(child, String(node.properties.className).split(',')[0] ?? '');
    } else if (node.type === 'text') {
      for (const [index, { length }] of node.value.split('\n').entries()) {
        if (index > 0) tokens.push([]);
        const line = tokens.at(-1) as Token[];
        if (length > 0) line.push([(line.at(-1)?.[0] ?? 0) + length, className]);
      }
    }
  }
  for (const node of lowlight.highlight(language, lines.join('\n')).children) walk(node, '');
  return tokens;
}
