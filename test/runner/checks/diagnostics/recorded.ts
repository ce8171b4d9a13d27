import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { read } from '../../../../runner/checks/diagnostics/read.ts';

/** A tool's runs, by the project's state. */
export function recorded(name) {
  return parse(readFileSync(join(import.meta.dirname, 'recordings', `${name}.yaml`), 'utf8'));
}

export function readingOf({ output, code, reports = [] }) {
  return read(`${output.trimEnd()}\nExited with ${code}.`, reports);
}
