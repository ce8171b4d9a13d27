import { existsSync, statSync } from 'node:fs';
import { basename, isAbsolute } from 'node:path';
import { fail } from '../../core/protocol/reasons.ts';
import type { Mount } from '../sandbox/sandbox.ts';
import { programMounts } from '../sandbox/toolchains.ts';
import { isProgram } from '../sandbox/which.ts';
import type { Settings } from './settings.ts';

const SHELL_WORD = /'([^']*)'|"([^"]*)"|((?:\\.|[^\s'"`;&|<>()=\\])+)/g;
const INTERPRETER = /^((ba|da|z)?sh|source|\.|node|bun|deno|tsx|python[\d.]*|ruby|perl|php)$/;
const SCRIPT_SUFFIX = /\.([cm]?[jt]s|(ba|z)?sh|py|rb|pl|php|jar)$/;
/** Here `/dev/stderr` would be the runner's own log. */
const KERNEL_PATH = /^\/(dev|proc)\//;

/** The paths that the owner listed under `read`. */
export function readMounts({ read = [] }: Settings): Mount[] {
  return read.map((path) =>
    existsSync(path) ? { source: path, target: path } : fail('agent.not_found', path),
  );
}

/**
 * The programs and scripts that a command names by absolute path, also inside a shell string.
 * Other files stay hidden, so that mentioning a path never shows the sandbox a secret.
 */
export function commandMounts(command: string[]): Mount[] {
  const words = command.flatMap(wordsOf).filter((word) => !word.startsWith('-'));
  const programs = words.filter((word, index) => isAbsoluteFile(word) && isRun(word, words[index - 1]));
  return [...new Set(programs)].flatMap(programMounts);
}

function wordsOf(text: string): string[] {
  if (isAbsoluteFile(text)) return [text];
  return [...text.matchAll(SHELL_WORD)].flatMap(([, single, double, bare]) =>
    bare === undefined ? wordsOf(single ?? double ?? '') : [bare.replace(/\\(.)/g, '$1')],
  );
}

function isRun(path: string, previousWord = ''): boolean {
  return isProgram(path) || SCRIPT_SUFFIX.test(path) || INTERPRETER.test(basename(previousWord));
}

function isAbsoluteFile(word: string): boolean {
  return isAbsolute(word) && !KERNEL_PATH.test(word) && existsSync(word) && statSync(word).isFile();
}
