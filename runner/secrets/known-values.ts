import { parseEnv } from 'node:util';
import type { Mirror } from '../git/mirror.ts';
import { hiddenIn } from './mask.ts';

const MAX_FILES = 100;
const MAX_FILE_BYTES = 100_000;
/** A shorter value would be found in ordinary output. */
export const MIN_SECRET_CHARS = 8;

const SECRET_NAME = /key|token|secret|pass|pwd|credential|auth|dsn|salt/i;
const URL_PASSWORD = /:\/\/[^\s:/@]*:([^\s@]+)@/g;
/** As YAML, JSON and INI files have it. */
const SETTING = /(?<![\w.-])([\w.-]{1,100})["']?[ \t]*[:=][ \t]*(?:"([^"\n]*)"|'([^'\n]*)'|([^\s,]+))/g;
const NETRC_PASSWORD = /\bpassword[ \t]+(?![:=])(\S+)/g;
const PGPASS_PASSWORD = /^[^\s:]+:(?:\d+|\*):[^\s:]+:[^\s:]+:(.+)$/gm;
/** One long word of letters and digits is a secret under any name. */
const RANDOM = /^(?=.*\d)(?=.*[a-z])(?=.*[a-z\d]{12})[\w+=-]{16,}$/i;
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

export function secretsOf(text: string, secretUnderAnyName = RANDOM): string[] {
  const settings = [
    ...Object.entries(parseEnv(text)),
    ...Array.from(text.matchAll(SETTING), ([, name, double, single, bare]) => [
      name,
      double ?? single ?? bare,
    ]),
  ];
  const named = settings.filter(
    ([name = '', value = '']) =>
      SECRET_NAME.test(name) || secretUnderAnyName.test(value) || value.search(URL_PASSWORD) >= 0,
  );
  return [
    ...named.flatMap(([, value = '']) => value.split(/\r?\n/)),
    ...[URL_PASSWORD, NETRC_PASSWORD, PGPASS_PASSWORD].flatMap((pattern) =>
      Array.from(text.matchAll(pattern), ([, password = '']) => password),
    ),
    ...(text.includes('PRIVATE KEY') ? (text.match(LINE_OF_A_KEY) ?? []) : []),
  ];
}
