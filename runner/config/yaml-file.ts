import { isNode, LineCounter, parseDocument } from 'yaml';
import type * as z from 'zod';
import { firstIssue } from '../../core/protocol/common.ts';
import { fail } from '../../core/protocol/reasons.ts';

type Reading<T> = { value: T; lineOf(path: PropertyKey[]): number } | { fault: string };

/** Reads YAML that a person wrote. A fault names its line. */
export function readYaml<T>(typed: string, schema: z.ZodType<T>): Reading<T> {
  // A file that was copied from a chat may still have its code fence. Its lines keep their numbers.
  const text = typed.replace(/\r\n?/g, '\n').replace(/^(\n*)```\w*(\n.*\n)```\s*$/s, '$1$2');
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true });
  const [syntaxError] = document.errors;
  if (syntaxError) {
    const { line } = lineCounter.linePos(syntaxError.pos[0]);
    const hasOddSpace = text.split('\n')[line - 1]?.includes('\u00a0');
    return {
      fault: `line ${line}: ${hasOddSpace ? 'it has a no-break space, where YAML needs a plain one' : syntaxError.message}`,
    };
  }

  let data: unknown;
  try {
    data = document.toJS() ?? {};
  } catch (error) {
    return { fault: `line 1: ${(error as Error).message}` };
  }

  // A missing key has no node of its own, so the line is that of the nearest one above it.
  function lineOf(path: PropertyKey[]): number {
    const nearest = path.map((_, index) => document.getIn(path.slice(0, index + 1), true)).findLast(isNode);
    return lineCounter.linePos(nearest?.range?.[0] ?? 0).line;
  }
  const parsed = schema.safeParse(data);
  if (parsed.success) return { value: parsed.data, lineOf };

  const [issue] = parsed.error.issues;
  const stray = issue?.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
  return { fault: `line ${lineOf([...(issue?.path ?? []), ...stray])}: ${firstIssue(parsed.error)}` };
}

export function parseYamlFile<T>(name: string, bytes: Uint8Array, schema: z.ZodType<T>): T {
  const reading = readYaml(new TextDecoder().decode(bytes), schema);
  return 'fault' in reading ? fail('config.invalid', `${name}, ${reading.fault}`) : reading.value;
}
