import { text } from 'node:stream/consumers';
import { XMLParser } from 'fast-xml-parser';
import { archiveEntries } from '../../projects/archive-entries.ts';

/** An element is its children under its name, and text stands under `#text`. */
type XmlNode = { [name: string]: XmlNode[] | string };

const PART = /^word\/(document|footnotes|endnotes)\d*\.xml$/;

const parser = new XMLParser({
  preserveOrder: true,
  removeNSPrefix: true,
  trimValues: false,
  parseTagValue: false,
  htmlEntities: true,
});

/** A line for each paragraph and each row of a table, and then the notes. Tracked changes count as accepted. */
export async function docxText(file: string): Promise<string> {
  const parts = new Map<string, string>();
  for await (const entry of archiveEntries(file)) {
    const [, part] = PART.exec(entry.path) ?? [];
    if (part && entry.type === 'file') parts.set(part, textIn(parser.parse(await text(entry.content))));
  }
  if (!parts.has('document')) throw new Error('It has no body.');
  return ['document', 'footnotes', 'endnotes'].map((part) => parts.get(part) ?? '').join('\n');
}

function textIn(nodes: XmlNode[]): string {
  return nodes
    .flatMap((node) => Object.entries(node))
    .map(([name, children]) => (Array.isArray(children) ? elementText(name, children) : ''))
    .join('');
}

function elementText(name: string, children: XmlNode[]): string {
  switch (name) {
    case 't':
      return children.map((child) => child['#text']).join('');
    case 'tab':
      return '\t';
    case 'br':
    case 'cr':
      return '\n';
    case 'noBreakHyphen':
      return '-';
    case 'p':
      return `${textIn(children)}\n`;
    case 'tc':
      return `${textIn(children).trim().replace(/\s+/g, ' ')}\t`;
    case 'tr':
      return `${textIn(children).slice(0, -1)}\n`;
    // A paragraph's settings list its tab stops, and the others hold text that is gone or that stands twice.
    case 'pPr':
    case 'del':
    case 'moveFrom':
    case 'Fallback':
      return '';
    default:
      return textIn(children);
  }
}
