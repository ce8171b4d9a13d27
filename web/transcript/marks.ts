import { patternFor } from '../../core/protocol/find.ts';

/** Where a query stands in what is drawn. Ranges mark it without touching the elements, Markdown included. */
export function rangesIn(element: Element, query: string): Range[] {
  const pattern = patternFor(query);
  const ranges: Range[] = [];
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node.parentElement?.closest('[data-unsearched]')) continue;
    for (const found of (node as Text).data.matchAll(pattern)) {
      const range = new Range();
      range.setStart(node, found.index);
      range.setEnd(node, found.index + found[0].length);
      ranges.push(range);
    }
  }
  return ranges;
}

/** `styles.css` gives these their colours. Returns the function that takes the marks off. */
export function mark(all: Range[], current: Range | undefined): () => void {
  CSS.highlights.set('match', new Highlight(...all));
  if (current) CSS.highlights.set('current-match', new Highlight(current));
  return () => {
    for (const name of ['match', 'current-match']) CSS.highlights.delete(name);
  };
}
