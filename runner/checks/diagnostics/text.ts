import type { Diagnostic } from './parser.ts';

const FAILURE =
  /fail|error|not ok|assert|exception|panic|fatal|traceback|killed|timed out|bail out|[✖✗✘×✕●]|^\s*(--> )?[\w./-]+\.\w+[:(]\d+|^\s*\d+\) /i;
const SUCCESS = /^\s*(ok\b|pass\b|# Subtest|[✔✓√▶])|\bPASSED\b/;
/** A frame of a stack, or a quoted line of source. */
const FRAME = /^#?\s+at |^[\s>]*\d+ ?\|/;
/** What Sluice or a package manager says around a script. */
const BANNER =
  /^(\[\d+ characters of output left out|> |\$ |npm (error|ERR!) +(path|workspace|location|command) |npm (notice|warn))/;

const COUNT =
  /\b(\d+) (?:failed|failing|failures?|errors?|problems?)\b|\b(?:fail(?:ed|ures)?|errors)[:=]? ?(\d+)/gi;
const SUMMARY_WORDS =
  /\b(tests?|files?|suites?|found|run|ran|fail\w*|errors?|problems?|warnings?|pass\w*|skip\w*|pending|total|examples?|runs|assertions?|in|checked|source|info|m?s)\b|[^a-z]/gi;

/** What changes between two runs of one failure. Other numbers stay, because they tell "case 1" from "case 2". */
const UNSTEADY = [
  /\.reports-\w+/, // the folder for reports
  /\/(tmp|var\/folders)\/\S+/, // temporary paths
  /\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/, // UUIDs
  /\d{4}-\d\d-\d\d[T ][\d:.,_-]+/, // dates
  /\b(0x)?[0-9a-f]{7,}\b|\d{4,}/, // hashes, addresses, process ids and ports
  /\d+\.\d+\s?(m?s\b)?|\d+\s?m?s\b/, // durations
  /\d*[:(]\d+([:,]\d+)?|\bline \d+/, // positions and times of day
  /^\s*(not ok )?\d+/, // a failure's number in its report
  /\d+\/\d+|\d+%/, // progress
  /\d+ (error|failure|problem)s?\b/, // counts, which are compared as numbers
];
const ANY_UNSTEADY = new RegExp(UNSTEADY.map((pattern) => pattern.source).join('|'), 'g');

const LINES_OF_CONTEXT = 20;
export const MAX_LOOSE = 100_000;

export function steady(text: string): string {
  return text.replace(ANY_UNSTEADY, '#').replace(/\s+/g, ' ').trim();
}

export function speaksOfFailure(line: string): boolean {
  return FAILURE.test(line) && !SUCCESS.test(line) && !FRAME.test(line);
}

/** The sum of the numbers in lines such as `3 failed, 9 passed`. It sees failures that a tool counts and does not print. */
export function countFailures(lines: readonly (string | undefined)[]): number {
  const counts = lines.flatMap((line) => (line && speaksOfFailure(line) ? [...line.matchAll(COUNT)] : []));
  return counts.reduce((sum, [, before, after]) => sum + Number(before ?? after), 0);
}

function isSummary(line: string): boolean {
  return (
    /\d/.test(line) &&
    line.replace(SUMMARY_WORDS, '') === '' &&
    /[a-z]/i.test(line) &&
    !/\b(test|file) \d/i.test(line)
  );
}

/** The lines that no parser took and that speak of failure, or `all` of them, each with the lines after it. */
export function looseDiagnostics(lines: readonly (string | undefined)[], all: boolean): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  let [open, room]: [Diagnostic | undefined, number] = [undefined, 0];
  for (const line of lines) {
    if (diagnostics.length > MAX_LOOSE) break;
    if (line === undefined || SUCCESS.test(line) || BANNER.test(line) || isSummary(line)) room = 0;
    else if (all ? line.trim() : speaksOfFailure(line)) {
      [open, room] = [{ kind: 'text', message: line, context: '' }, LINES_OF_CONTEXT];
      diagnostics.push(open);
    } else if (open && room-- > 0) open.context += `${line}\n`;
  }
  return diagnostics;
}
