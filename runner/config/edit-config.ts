import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { parseDocument } from 'yaml';
import { inHome } from '../home.ts';
import { writeWhole } from '../support/files.ts';
import { parseRunnerConfig, readRunnerConfig } from './runner-config.ts';

/** Sets one value in `runner.yaml`, or removes it, and keeps the owner's comments. Nothing invalid is written. */
export function editRunnerConfig(keys: string[], value: unknown): void {
  readRunnerConfig();
  const path = inHome('runner.yaml');
  const document = parseDocument(existsSync(path) ? readFileSync(path, 'utf8') : '');
  if (value !== undefined) document.setIn(keys, value);
  else if (document.hasIn(keys)) document.deleteIn(keys);
  const text = String(document);
  parseRunnerConfig(Buffer.from(text));
  // It may be a link into the owner's dotfiles.
  writeWhole(existsSync(path) ? realpathSync(path) : path, text);
}
