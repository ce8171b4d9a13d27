import { createColors } from 'picocolors';
import type { Failure } from '../../core/protocol/reasons.ts';
import { reveal } from '../../core/protocol/text.ts';

type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan' | 'whiteOnBlack';

/** Text with a style. All text is made harmless on its way out, so styles are the only escapes printed. */
export type Span = string | { style: Style; text: string };
export type Line = Span | Span[];

export function styled(style: Style, text: string): Span {
  return { style, text };
}

export function render(line: Line, stream: { isTTY?: boolean }): string {
  const colors = createColors(Boolean(stream.isTTY) && !process.env.NO_COLOR && process.env.TERM !== 'dumb');
  // For a QR code, which must look the same in every theme.
  const paints = { ...colors, whiteOnBlack: (text: string) => colors.bgBlack(colors.whiteBright(text)) };
  const clean = (text: string): string => reveal(text.replace(/\r(?=\n|$)/g, ''));
  return [line]
    .flat()
    .map((span) => (typeof span === 'string' ? clean(span) : paints[span.style](clean(span.text))))
    .join('');
}

function write(stream: NodeJS.WriteStream, lines: Line[]): void {
  stream.write(lines.map((line) => `${render(line, stream)}\n`).join(''));
}

/** The command's result, on standard output. */
export function print(...lines: Line[]): void {
  write(process.stdout, lines);
}

/** Progress and complaints, on standard error. */
export function say(...lines: Line[]): void {
  write(process.stderr, lines);
}

// Drawn with wrapping off, so that it is always one row to erase.
const [ERASE, NO_WRAP, WRAP] = ['\r\x1b[2K', '\x1b[?7l', '\x1b[?7h'];

/** On a terminal, a line that the next one replaces. An empty one erases it. */
export function showLive(line: Line): void {
  if (process.stderr.isTTY) process.stderr.write(`${ERASE}${NO_WRAP}${render(line, process.stderr)}${WRAP}`);
}

/** JSON leaves C1 controls and direction marks as they are, and `reveal` spells them as JSON would. */
export function printJson(value: unknown): void {
  process.stdout.write(`${reveal(JSON.stringify(value, null, 2))}\n`);
}

export function indent(text: string, by = '  '): string {
  return text.replace(/^/gm, by);
}

/** Keeps a name from the repository from passing for a line of Sluice's own. */
export function oneLine(text: string): string {
  return text.replace(/\r?\n/g, ' ');
}

/** Such as 2027-01-04 16:05, in local time. */
export function minute(at: number): string {
  return new Date(at).toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' });
}

export function describeFailure({ message, next, detail, until }: Failure): Line[] {
  const advice = until ? `It is tried again by itself at ${new Date(until).toLocaleString()}.` : next;
  return [
    [styled('red', oneLine(message)), ` ${advice}`],
    ...(detail ? [styled('dim', indent(detail))] : []),
  ];
}

export function canAsk(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY && process.stderr.isTTY);
}
