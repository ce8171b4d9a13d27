import { createInterface } from 'node:readline/promises';
import { findProgram, installCommand, type SystemProgram } from '../runner/sandbox/system-packages.ts';
import { run } from './run.ts';

/** Installs what is missing: at once as root, after asking on a terminal, and otherwise not at all. */
export function ensurePrograms(programs: SystemProgram[]): Promise<void> {
  return installPackages(programs.filter((program) => !findProgram(program)));
}

export async function installPackages(missing: string[]): Promise<void> {
  if (missing.length === 0 || process.platform !== 'linux') return;

  const isRoot = process.getuid?.() === 0;
  const commands = installCommand(missing)?.map((command) => (isRoot ? command : ['sudo', ...command]));
  const typed = commands?.map((command) => command.join(' ')).join(' && ');
  const needs = `Sluice needs ${missing.join(' and ')}.`;
  if (!commands || !(isRoot || (await confirm(`${needs} Run \`${typed}\`?`)))) {
    console.error(`${needs} Install with ${typed ? `\`${typed}\`` : 'your package manager'}, and try again.`);
    process.exit(2);
  }
  console.error(`Installing ${missing.join(' and ')}…`);
  for (const command of commands) await run(command);
}

async function confirm(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await prompt.question(`${question} [Y/n] `);
  prompt.close();
  return /^(y|yes|)$/i.test(answer.trim());
}
