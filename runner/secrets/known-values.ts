import { parseEnv } from 'node:util';
import type { Mirror } from '../git/mirror.ts';
import { hiddenIn } from './mask.ts';

const MAX_FILES = 100;
const MAX_FILE_BYTES = 100_000;
/** A shorter value would be found in ordinary output. */
export const MIN_SECRET_CHARS = 8;

const SECRET_NAME = /key|token|secret|pass|pwd|credential|auth|dsn|salt/i;
const URL_PASSWORD = /:\/\/[^\s:/@]*:([^\s@]+)@/g;
const LINE_OF_A_KEY = /^[\w+/=]{32,}$/gm;

/** The secret values in a tree's hidden files. Checks see those files, and their output reaches agents. */
export async function secretValuesIn(mirror: Mirror, tree: string): Promise<string[]> {
  const values = new Set<string>();
  for (const { blob, mode } of (await hiddenIn(mirror, tree)).slice(0, MAX_FILES)) {
    if (!mode.startsWith('100')) continue;
    const { bytes } = await mirror.git.upTo(MAX_FILE_BYTES, ['cat-file', 'blob', blob]);
    for (const value of secretsOf(new TextDecoder().decode(bytes))) values.add(value);
  }
  return [...values].filter((value) => value.length >= MIN_SECRET_CHARS);
}

export function secretsOf(text: string): string[] {
  const named = Object.entries(parseEnv(text)).filter(([name]) => SECRET_NAME.test(name));
  return [
    ...named.flatMap(([, value = '']) => value.split(/\r?\n/)),
    ...Array.from(text.matchAll(URL_PASSWORD), ([, password = '']) => password),
    ...(text.includes('PRIVATE KEY') ? (text.match(LINE_OF_A_KEY) ?? []) : []),
  ];
}
