import type { Parsed } from '../parser.ts';
import { JsonReport } from './json.ts';
import { junit } from './junit.ts';
import { parseXml } from './xml.ts';

const GO_EVENT = /^\{"(Time|Action|ImportPath)":.*\n/gm;

/** Undefined if it is in no format that is known, or is broken. */
export function parseDocument(text: string): Parsed | undefined {
  try {
    if (!text.trimStart().startsWith('<')) return JsonReport.safeParse(JSON.parse(text)).data;
    return text.includes('<testsuite') ? junit(parseXml(text)) : undefined;
  } catch {
    return undefined;
  }
}

/** The documents that a tool printed, and the text around them. */
export function takeDocuments(output: string): { documents: Parsed[]; rest: string } {
  const documents: Parsed[] = [];
  const rest: string[] = [];
  const lines = output.replace(GO_EVENT, goEventText).split('\n');
  for (let at = 0; at < lines.length; ) {
    const text = lines.slice(at, endOfDocument(lines, at) + 1);
    const whole = text.join('\n');
    const document = /^([{[]\s*["{\]]|<\?xml|<testsuite)/.test(whole) ? parseDocument(whole) : undefined;
    if (document) documents.push(document);
    else rest.push(`${whole}\n`);
    at += text.length;
  }
  return { documents, rest: rest.join('') };
}

/** The last line of the pretty JSON or the JUnit document that starts at `start`, if one does. */
function endOfDocument(lines: string[], start: number): number {
  const first = lines[start] ?? '';
  let end = start;
  if (first === '{' || first === '[')
    do end++;
    while (lines[end]?.startsWith(' '));
  const root = /^(?:<\?xml[^>]*>)?<(testsuites?)\b/.exec(first)?.[1];
  if (root) while (end < lines.length && !lines[end]?.endsWith(`</${root}>`)) end++;
  return end;
}

/** The events of `go test -json` carry what -v would print. */
function goEventText(event: string): string {
  try {
    return String(JSON.parse(event).Output ?? '');
  } catch {
    return event;
  }
}
