import { XMLParser } from 'fast-xml-parser';

export interface Element {
  attributes: Record<string, string | undefined>;
  text: string;
  children(tag: string): Element[];
}

type Node = Record<string, unknown>;

const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

/** Only XML's own entities are expanded, so that a document cannot declare one that fills the memory. */
function decode(text: string): string {
  return text.replace(/&(?:(\w+)|#(\d{1,6}|x[\da-f]{1,5}));/gi, (whole, name, code) =>
    name ? (ENTITIES[name] ?? whole) : String.fromCodePoint(Number(`0${code}`)),
  );
}

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '',
  attributesGroupName: '$',
  alwaysCreateTextNode: true,
  parseTagValue: false,
  processEntities: false,
  isArray: (_tag, _path, _isLeaf, isAttribute) => !isAttribute,
  attributeValueProcessor: (_, value) => decode(value),
});

function elementOf(node: Node): Element {
  return {
    attributes: (node.$ ?? {}) as Element['attributes'],
    text: decode(String(node['#text'] ?? '')),
    children: (tag) => ((node[tag] ?? []) as Node[]).map(elementOf),
  };
}

/** Throws if the document is malformed or cut off. */
export function parseXml(text: string): Element {
  return elementOf(parser.parse(text, true));
}
