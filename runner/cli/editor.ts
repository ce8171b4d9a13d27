import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fail } from '../../core/protocol/reasons.ts';
import { reveal } from '../../core/protocol/text.ts';
import { say } from './terminal.ts';

/** Has the person edit a text, and hands it to `use`. If that fails, the file stays, so that no typing is lost. */
export async function inEditor<T>(
  name: string,
  text: string,
  use: (edited: string, path: string) => T | Promise<T>,
  worthKeeping?: (edited: string) => string,
): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'sluice-'));
  const path = join(folder, name);
  writeFileSync(path, reveal(text));
  // As for git, the variable is a shell command.
  const editor = process.env.VISUAL || process.env.EDITOR || 'vi';
  const [code] = await once(
    spawn('/bin/sh', ['-c', `${editor} "$1"`, 'editor', path], { stdio: 'inherit' }),
    'exit',
  );
  try {
    if (code !== 0) fail('form.invalid', `the editor exited with ${code}, so nothing was sent`);
    const result = await use(new TextDecoder().decode(readFileSync(path)), path);
    rmSync(folder, { recursive: true });
    return result;
  } catch (error) {
    if (worthKeeping && existsSync(path)) writeFileSync(path, worthKeeping(readFileSync(path, 'utf8')));
    say(`What you wrote is in ${path}.`);
    throw error;
  }
}
