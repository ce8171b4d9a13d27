import { keepStart } from '../../protocol/text.ts';

const MAX_TITLE_CHARS = 72;
const MAX_SLUG_CHARS = 40;
const MAX_BODY_CHARS = 4000;

/** Cuts at a word where that keeps at least half of the room. */
function shorten(text: string, limit: number, separator: string): string {
  const chars = Array.from(text.slice(0, 2 * limit + 2));
  if (chars.length <= limit) return text;
  const lastBreak = chars.lastIndexOf(separator, limit);
  return chars.slice(0, lastBreak > limit / 2 ? lastBreak : limit).join('');
}

/** The request's first line, fit to be a commit's subject. */
export function titleOf(request: string): string {
  const [firstLine = ''] = request.trim().split(/[\r\n]/, 1);
  const line =
    firstLine
      .replace(/^#+ /, '')
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim() || 'Untitled';
  return shorten(line, MAX_TITLE_CHARS, ' ') === line ? line : `${shorten(line, MAX_TITLE_CHARS - 1, ' ')}…`;
}

/** ASCII only, since file systems disagree on the rest. The id makes it unique. */
export function branchName(title: string, id: string): string {
  const words = title
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? ['task'];
  return `sluice/${shorten(words.join('-'), MAX_SLUG_CHARS, '-').replace(/-$/, '')}-${id}`;
}

/** Without what git refuses in a message, or a terminal would obey in `git log`. */
export function plainLines(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\t\n]/gu, '')
    .trim();
}

export function commitMessage(title: string, request: string): string {
  const text = plainLines(request);
  const [firstLine, ...rest] = text.split('\n');
  const body = (firstLine?.trim() === title ? rest.join('\n') : text).trim();
  return body ? `${title}\n\n${keepStart(body, MAX_BODY_CHARS)}\n` : `${title}\n`;
}
