const LOOKS_LIKE_FAILURE = /fail|error|not ok|assert|exception|panic|fatal|stopped after|[✖✗✘×●]/i;
const LOOKS_LIKE_SUCCESS = /^\s*(ok\b|pass\b|# Subtest|[✔✓√▶])|\bPASSED\b/;
/** Lines such as `3 failed, 9 passed`, whose numbers are all that tells one run from another. */
const COUNT_OF_FAILURES = /(?<!\d)(\d+) (?:failed|failing|errors?)\b|\bfail(?:ed|ures)?:? (\d+)/i;

const MAX_LINE_CHARS = 500;
const LINES_OF_CONTEXT = 20;

/** What changes between two runs of one failure. Other numbers stay, because they tell "case 1" from "case 2". */
const UNSTEADY = [
  /\/tmp\/\S+/, // temporary paths
  /\b(0x)?[0-9a-f]{7,}\b|\d{4,}/, // hashes, addresses, process ids and ports
  /\d+\.\d+\s?(m?s\b)?|\d+\s?m?s\b/, // durations
  /\d*[:(]\d+([:,]\d+)?|\bline \d+/, // positions and times of day
  /^\s*(not ok )?\d+/, // a failure's number in its report
  /\d+\/\d+|\d+%/, // progress
];
const ANY_UNSTEADY = new RegExp(UNSTEADY.map((pattern) => pattern.source).join('|'), 'g');

function signature(line: string): string {
  const steady = COUNT_OF_FAILURES.test(line)
    ? line.replace(/\d+|s\b/g, '')
    : line.replace(ANY_UNSTEADY, '#');
  return steady.replace(/\s+/g, ' ').trim();
}

function linesOf(output: string): string[] {
  return output.split(/\r?\n/).map((line) => line.slice(0, MAX_LINE_CHARS));
}

function isFailure(line: string): boolean {
  return LOOKS_LIKE_FAILURE.test(line) && !LOOKS_LIKE_SUCCESS.test(line);
}

function failureCount(lines: string[]): number {
  const match = lines
    .findLast((line) => isFailure(line) && COUNT_OF_FAILURES.test(line))
    ?.match(COUNT_OF_FAILURES);
  return Number(match?.[1] ?? match?.[2] ?? 0);
}

/**
 * The failures of `after` that `before` does not have, each with the lines that explain it. Lines are
 * counted, so one more of the same failure is new. Empty if there is none.
 */
export function newFailures(before: string, after: string): string {
  const [oldLines, lines] = [linesOf(before), linesOf(after)];
  // Where no line speaks of failure, any line may be one.
  const counts = oldLines.some(isFailure)
    ? isFailure
    : (line: string) => line.trim() !== '' && !LOOKS_LIKE_SUCCESS.test(line);

  const unmatched = new Map<string, number>();
  for (const key of oldLines.filter(counts).map(signature)) unmatched.set(key, (unmatched.get(key) ?? 0) + 1);

  const shown: string[] = [];
  let context = 0;
  for (const line of lines) {
    if (counts(line)) {
      const key = signature(line);
      const left = unmatched.get(key) ?? 0;
      unmatched.set(key, left - 1);
      if (left <= 0) context = LINES_OF_CONTEXT;
      // An indented line belongs to the failure above it, even if an old failure had the same words.
      else if (!/^\s/.test(line)) context = 0;
    } else if (LOOKS_LIKE_SUCCESS.test(line)) context = 0;
    if (context-- > 0) shown.push(line);
  }

  if (shown.length === 0 && failureCount(lines) > failureCount(oldLines)) return after;
  return shown.join('\n').trim();
}

/** All the failures of an output, or the whole of it if none can be told apart. */
export function allFailures(output: string): string {
  return linesOf(output).some(isFailure) ? newFailures('error', output) : output;
}
