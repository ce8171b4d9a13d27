import type { Lines } from './lines.ts';

export interface Diagnostic {
  /**
   * `test`: a test failed. `load`: a file of tests could not be run. `static`: a compiler or a linter objects.
   * `text`: a line that no parser explains.
   */
  kind: 'test' | 'load' | 'static' | 'text';
  path?: string;
  line?: number;
  /** The test's name, or the rule's. */
  name?: string;
  message: string;
  /** What else the tool said about it. It is shown, and never compared. */
  context?: string;
  isWarning?: boolean;
}

export interface TestCase {
  path?: string;
  /** With its suites before it, joined by ` > `. */
  name: string;
  status: 'passed' | 'failed' | 'skipped';
}

export interface Parsed {
  diagnostics: Diagnostic[];
  /** Those that the tool names, which may be none of the passing ones. */
  tests?: TestCase[];
  /** How many tests ran, if the tool says. */
  ran?: number;
}

export interface Parser {
  /** Something that only this tool's output holds. Without it, `parse` is not called. */
  sign: RegExp;
  /** Takes the lines that it explains, and no others: what is left is still compared. */
  parse(lines: Lines): Parsed;
}

export function testName(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(' > ');
}

/** A test's own name, which outlasts a move to another suite or file. */
export function titleOf(name = ''): string {
  return name.split(' > ').at(-1) ?? name;
}

/** Whether a path that a tool gave, from wherever it ran, may be this one of the tree. */
export function isPathOf(given: string | undefined, path: string): boolean {
  return given !== undefined && (`/${path}`.endsWith(`/${given}`) || given.endsWith(`/${path}`));
}

export function countRan(tests: TestCase[]): number {
  return tests.filter(({ status }) => status !== 'skipped').length;
}

/** Adds up the numbers that stand before `words` in a tool's summaries. Undefined if there is no summary. */
export function total(summaries: RegExpExecArray[], words = 'passed|failed'): number | undefined {
  const counts = summaries.flatMap(([line]) => [...line.matchAll(new RegExp(`\\b(\\d+) (?:${words})`, 'g'))]);
  return summaries.length > 0 ? counts.reduce((sum, [, count]) => sum + Number(count), 0) : undefined;
}

/** The first line of `body` is the message, and all of it the context. */
export function explained(body: string[]): Pick<Diagnostic, 'message' | 'context'> {
  return { message: body.find((line) => line.trim())?.trim() ?? '', context: body.join('\n') };
}
