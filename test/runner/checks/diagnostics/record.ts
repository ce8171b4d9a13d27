/**
 * Records what the real tools print: `node record.ts TOOLS [NAME]...`. TOOLS is a folder outside this repository with
 * the JavaScript tools in its node_modules. The others come from PATH.
 */
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { stringify } from 'yaml';
import { PROJECTS } from './projects.ts';

const [given, ...wanted] = process.argv.slice(2);
const tools = resolve(given);
const folder = join(tools, 'work');
const env = {
  PATH: `${tools}/node_modules/.bin:${process.env.PATH}`,
  HOME: process.env.HOME,
  CI: 'true',
  NO_COLOR: '1',
  ASTRO_TELEMETRY_DISABLED: '1',
};

const neutral = (text) =>
  text
    .replaceAll(folder, '/sluice/work')
    .replaceAll(tools, '/sluice/work')
    .replace(/\/[\w./-]+(?=\/(lib|bin)\/python)/g, '/usr')
    .replaceAll(`"${hostname()}"`, '"sandbox"');

function record(command, files) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const { status, stdout } = spawnSync('sh', ['-c', `exec 2>&1\n${command}`], { cwd: folder, env });
  const report = join(folder, 'report');
  return {
    code: status,
    output: neutral(String(stdout)),
    reports: existsSync(report) ? [neutral(readFileSync(report, 'utf8'))] : [],
  };
}

for (const name of wanted.length > 0 ? wanted : Object.keys(PROJECTS)) {
  const [command, states] = PROJECTS[name];
  const runs = Object.entries(states).map(([state, files]) => [state, record(command, files)]);
  const path = join(import.meta.dirname, 'recordings', `${name}.yaml`);
  writeFileSync(path, stringify(Object.fromEntries(runs), { lineWidth: 0 }));
}
