import { mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';

export const RECORDED = ['claude', 'codex', 'gemini', 'opencode', 'qwen', 'copilot', 'acp'];

const pathOf = (kind, scenario) => join(import.meta.dirname, 'recordings', kind, `${scenario}.jsonl`);

/** A recording holds a CLI's standard output, and then a line with its exit code. */
export function readRecording(kind, scenario) {
  const lines = readFileSync(pathOf(kind, scenario), 'utf8').trimEnd().split('\n');
  return { lines: lines.slice(0, -1), exitCode: JSON.parse(lines.at(-1)).exitCode };
}

/** The same sandbox, which also records what its command prints. */
export function recorded(sandbox, kind, scenario) {
  return {
    ...sandbox,
    start(command, confinement) {
      const child = sandbox.start(command, confinement);
      const printed = text(child.stdout.pipe(new PassThrough()));
      const exited = Promise.all([child.exited, printed]).then(([exitCode, stdout]) => {
        const path = pathOf(kind, scenario);
        mkdirSync(dirname(path), { recursive: true });
        const installed = dirname(realpathSync(join(import.meta.dirname, '../../real/node_modules')));
        writeFileSync(
          path,
          `${stdout.replaceAll(installed, '/opt/agents')}${JSON.stringify({ exitCode })}\n`,
        );
        return exitCode;
      });
      return { ...child, stdout: child.stdout.pipe(new PassThrough()), exited };
    },
  };
}
