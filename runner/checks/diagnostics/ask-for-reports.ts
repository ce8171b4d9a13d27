import { mkdtempSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { INSIDE, pathIn } from '../../sandbox/sandbox.ts';
import { mayRunTests } from '../order.ts';
import type { Check, Plan } from '../plan.ts';
import type { Site } from '../run-command.ts';

/**
 * Jest and Vitest name their passing tests only when an option says so, and read no option from a variable. Node loads
 * this before them. It leaves alone a project that chose its reporters, and then takes itself out of the environment.
 */
const PRELOAD = String.raw`
const { existsSync, readFileSync } = require('node:fs');
const [, program = '', ...given] = process.argv;
const tool = /node_modules\/(?:.*\/)?(vitest|jest)(?:\.m?js)?$/.exec(program)?.[1];
if (tool) {
  process.env.NODE_OPTIONS = process.env.NODE_OPTIONS.replace(/ ?--require "[^"]*sluice-reports\.cjs"/, '');
  const settings = ['vitest', 'vite']
    .flatMap((name) => ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs'].map((ending) => name + '.config.' + ending))
    .filter((name) => tool === 'vitest' && existsSync(name));
  const hasChosen =
    given.some((word) => /^(--(reporters?|json|output-?File|list-?Tests|merge-?reports)\b|--$|(bench|list)$)/i.test(word)) ||
    settings.some((name) => /^[^/\n]*\breporters\s*:/m.test(readFileSync(name, 'utf8')));
  const file = __dirname + '/report-' + require('node:crypto').randomUUID();
  const options = {
    vitest: ['--reporter=default', '--reporter=json', '--outputFile.json=' + file],
    jest: ['--json', '--outputFile=' + file],
  };
  if (!hasChosen) process.argv.push(...options[tool]);
}
`;

/** Variables that make test tools name every test, whatever command starts them, and where their reports will be. */
export function askForReports(
  check: Check,
  { projects, manifest }: Plan,
  { sandbox, home, grants }: Site,
): { env: Record<string, string>; inHome: string[] } {
  const env = { ...check.env };
  const has = (project: string): boolean => projects.some(({ name }) => name === project);
  const add = (name: string, words: string): void => {
    env[name] = [env[name] ?? grants?.env[name], words].filter(Boolean).join(' ');
  };
  if (!mayRunTests(check)) return { env, inHome: [] };
  if (has('go')) add('GOFLAGS', '-v');

  const usesPytest = has('python') || check.run.includes('pytest');
  const usesJest = /jest|vitest|"workspaces"|turbo|pnpm/.test(check.run + JSON.stringify(manifest));
  if (check.report || !(usesPytest || usesJest)) return { env, inHome: [] };

  // A new name, so that no link which an earlier command left is followed.
  const source = mkdtempSync(join(home, '.reports-'));
  const folder = pathIn(sandbox, { source, target: `${INSIDE.home}/${basename(source)}` });
  if (usesPytest) add('PYTEST_ADDOPTS', `"--junitxml=${folder}/report-pytest" -o junit_family=xunit1`);
  if (usesJest) {
    writeFileSync(join(source, 'sluice-reports.cjs'), PRELOAD);
    add('NODE_OPTIONS', `--require "${folder}/sluice-reports.cjs"`);
  }
  return { env, inHome: [`${basename(source)}/report-*`] };
}
