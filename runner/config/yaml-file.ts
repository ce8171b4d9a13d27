import { isNode, LineCounter, parseDocument } from 'yaml';
import type * as z from 'zod';
import { firstIssue } from '../../core/protocol/common.ts';
import { fail } from '../../core/protocol/reasons.ts';

/** Parses a YAML file that a person wrote. Any fault is reported with the file's name and line. */
export function parseYamlFile<T>(name: string, bytes: Uint8Array, schema: z.ZodType<T>): T {
  const lineCounter = new LineCounter();
  const document = parseDocument(new TextDecoder().decode(bytes), {
    lineCounter,
    prettyErrors: false,
    merge: true,
  });
  const failAt = (offset: number, problem: string): never =>
    fail('config.invalid', `${name}, line ${lineCounter.linePos(offset).line}: ${problem}`);

  const [syntaxError] = document.errors;
  if (syntaxError) failAt(syntaxError.pos[0], syntaxError.message);

  let data: unknown;
  try {
    data = document.toJS() ?? {};
  } catch (error) {
    failAt(0, (error as Error).message);
  }

  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;

  const [issue] = parsed.error.issues;
  const path = [
    ...(issue?.path ?? []),
    ...(issue?.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : []),
  ];
  // A missing key has no node of its own, so the line is that of the nearest one above it.
  const nearest = path.map((_, index) => document.getIn(path.slice(0, index + 1), true)).findLast(isNode);
  return failAt(nearest?.range?.[0] ?? 0, firstIssue(parsed.error));
}
