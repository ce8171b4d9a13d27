import { statSync } from 'node:fs';
import { basename, isAbsolute } from 'node:path';

const SHELL_WORD = /'([^']*)'|"([^"]*)"|((?:\\.|[^\s'"`;&|<>()=\\])+)/g;
const INTERPRETER = /^((ba|da|z)?sh|source|\.|node|bun|deno|tsx|python[\d.]*|ruby|perl|php)$/;
const SCRIPT_SUFFIX = /\.([cm]?[jt]s|(ba|z)?sh|py|rb|pl|php|jar)$/;

/**
 * The programs and scripts that a command names by absolute path, also inside a shell string.
 * Other files stay hidden, so that mentioning a path never shows the sandbox a secret.
 */
export function namedPrograms(command: string[]): string[] {
  const words = command.flatMap(wordsOf).filter((word) => !word.startsWith('-'));
  const programs = words.filter((word, index) => isAbsolute(word) && isProgram(word, words[index - 1]));
  return [...new Set(programs)];
}

function wordsOf(text: string): string[] {
  if (isAbsolute(text) && fileMode(text) !== undefined) return [text];
  return [...text.matchAll(SHELL_WORD)].flatMap(([, single, double, bare]) =>
    bare === undefined ? wordsOf(single ?? double ?? '') : [bare.replace(/\\(.)/g, '$1')],
  );
}

function isProgram(path: string, previousWord = ''): boolean {
  const mode = fileMode(path);
  if (mode === undefined) return false;
  return (mode & 0o111) !== 0 || SCRIPT_SUFFIX.test(path) || INTERPRETER.test(basename(previousWord));
}

function fileMode(path: string): number | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() ? stats.mode : undefined;
  } catch {
    // Any word can look like a path, and be too long, unreadable or lead through a file.
    return undefined;
  }
}
