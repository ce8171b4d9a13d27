import { fail } from '../../core/protocol/reasons.ts';
import { PLACEHOLDER, referencesIn } from '../../core/protocol/workflow-file.ts';

/** Linux takes 128 KiB in one variable. */
const MAX_VALUE_BYTES = 120_000;

const TOKEN = new RegExp(`${PLACEHOLDER.source}|\\\\['"\\\\]|['"]|(?<=^|\\s)#.*`, 'gim');

/**
 * A command in which each placeholder reads a variable, and those variables. No value is ever part of the command,
 * so a misjudged quote could at worst split one into words.
 */
export function bindValues(
  command: string,
  values: Record<string, string>,
): { run: string; env: Record<string, string> } {
  const variables = new Map(
    referencesIn(command).map((reference, index) => [reference, `SLUICE_VALUE_${index + 1}`]),
  );
  const env: Record<string, string> = {};
  for (const [reference, variable] of variables) {
    env[variable] = (values[reference] ?? '').replaceAll('\0', '');
    if (Buffer.byteLength(env[variable]) > MAX_VALUE_BYTES) fail('run.value_too_large', reference);
  }

  let quote = '';
  function bind(token: string, reference: string | undefined): string {
    if (reference) {
      const value = `\${${variables.get(reference)}}`;
      return quote === '"' ? value : `${quote}"${value}"${quote}`;
    }
    if (token.startsWith('#')) return quote ? `#${token.slice(1).replace(TOKEN, bind)}` : token;
    // Within single quotes, a backslash escapes nothing.
    const mark = quote === "'" ? token.at(-1) : token;
    if (mark === quote) quote = '';
    else if (!quote && token.length === 1) quote = token;
    return token;
  }
  return { run: command.replace(TOKEN, bind), env };
}
