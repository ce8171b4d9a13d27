import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fail } from '../../core/protocol/reasons.ts';
import type { RunnerConfig } from '../config/runner-config.ts';
import { MIN_SECRET_CHARS, secretsOf } from './known-values.ts';

/** The owner has said that these files are secret, so less counts as proof than in a tracked one. */
const LONG_WORD = /^[\w+=-]{16,}$/;

/** What the runner's owner passes to one repository's `setup` and checks. */
export interface Grants {
  env: Record<string, string>;
  /** `target` lies in the worktree or, if it starts with `~/`, in the sandbox's home. */
  files: { target: string; content: Buffer }[];
  /** The values in them that must reach no agent and no log. */
  secrets: string[];
}

export function grantsFor({ repositories }: RunnerConfig, repo: string): Grants | undefined {
  const part = Object.keys(repositories)
    .map(resolved)
    .find((path) => path.startsWith(`${repo}/`) && existsSync(path) && !existsSync(join(path, '.git')));
  if (part)
    fail('config.invalid', `runner.yaml: repositories names ${part}, which is only a folder of ${repo}`);
  const [, entry] = Object.entries(repositories).find(([name]) => resolved(name) === repo) ?? [];
  if (!entry) return undefined;
  const missing = (what: string): never =>
    fail('config.invalid', `runner.yaml passes ${what} to ${repo}, and the runner does not have it`);

  const env = Object.fromEntries(entry.env.map((name) => [name, process.env[name] ?? missing(`$${name}`)]));
  const files = Object.entries(entry.files).map(([target, source]) => ({
    target,
    content: isFile(resolved(source)) ? readFileSync(resolved(source)) : missing(`the file ${source}`),
  }));
  const texts = [...Object.values(env), ...files.map(({ content }) => String(content))];
  // A variable, or a file that holds one word, is a secret whatever it is called.
  const whole = [...Object.values(env), ...texts.filter((text) => /^\s*\S+\s*$/.test(text))];
  const values = [
    ...whole.flatMap((text) => text.split('\n')),
    ...texts.flatMap((text) => secretsOf(text, LONG_WORD)),
  ];
  const secrets = values.map((value) => value.trim()).filter((value) => value.length >= MIN_SECRET_CHARS);
  return { env, files, secrets: [...new Set(secrets)] };
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

function resolved(name: string): string {
  const path = name.replace(/^~(?=\/)/, homedir);
  return existsSync(path) ? realpathSync(path) : path;
}
