import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { realpathSync, statSync } from 'node:fs';
import { open, readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { fail } from '../../core/protocol/reasons.ts';
import { isProgram, which } from '../sandbox/which.ts';
import { readJson } from '../support/files.ts';
import { scratchFolder } from '../support/scratch.ts';
import type { Cli } from './cli.ts';

/** A runner that starts as a service lacks the shell's PATH. Relative ones lie in the user's home. */
const INSTALL_FOLDERS = ['.local/bin', '.npm-global/bin', '.bun/bin'];
const SYSTEM_FOLDERS = process.platform === 'darwin' ? ['/opt/homebrew/bin', '/usr/local/bin'] : [];

export function findInstalled({ program, installFolders = [] }: Cli): string | undefined {
  if (isAbsolute(program)) return program;
  const folders = [...installFolders, ...INSTALL_FOLDERS, ...SYSTEM_FOLDERS];
  return which(program) ?? folders.map((folder) => resolve(homedir(), folder, program)).find(isProgram);
}

export function installCommand(cli: Cli, version?: string): string {
  if (!cli.package) return cli.installer ?? '';
  return `npm install --global ${cli.package}@${version ?? 'latest'}`;
}

const asked = new Map<string, Promise<string | null>>();

/** Null if the program does not say. */
export async function versionOf(cli: Cli, path: string): Promise<string | null> {
  const program = realpathSync(path);
  // Starting a CLI takes seconds, and reading its package's manifest does not.
  const packages = /^.*?\/node_modules(?=\/)/.exec(program)?.[0];
  const manifest = packages && cli.package && join(packages, cli.package, 'package.json');
  const listed = manifest && readJson<{ version?: string }>(manifest)?.version;
  if (listed) return listed;

  const key = `${program} ${statSync(program).ctimeMs}`;
  if (!asked.has(key)) asked.set(key, askVersion(program));
  return asked.get(key) ?? null;
}

async function askVersion(program: string): Promise<string | null> {
  using home = scratchFolder();
  // A file, because a child that outlived the program would hold a pipe open.
  await using output = await open(join(home.path, 'version'), 'w');
  const child = spawn(program, ['--version'], {
    cwd: home.path,
    env: { HOME: home.path, PATH: process.env.PATH },
    stdio: ['ignore', output.fd, 'ignore'],
    timeout: 20_000,
    killSignal: 'SIGKILL',
  });
  await once(child, 'exit').catch(() => {});
  return /\d+\.\d+\.\d+(-[\w.-]+)?/.exec(await readFile(join(home.path, 'version'), 'utf8'))?.[0] ?? null;
}

/** A pin of `2.1` takes any 2.1.x. */
export async function requireVersion(cli: Cli, path: string, pinned: string | undefined): Promise<void> {
  if (!pinned && !cli.oldest) return;
  const version = await versionOf(cli, path);
  const refuse = (why: string) =>
    fail(
      'agent.wrong_version',
      `${cli.title} is ${version ?? 'of no known version'}, ${why}`,
      installCommand(cli, pinned),
    );
  if (pinned && !`${version}.`.startsWith(`${pinned}.`)) refuse(`and runner.yaml pins ${pinned}`);
  if (version && cli.oldest && version.localeCompare(cli.oldest, 'en', { numeric: true }) < 0) {
    refuse(`and Sluice needs ${cli.oldest} or later`);
  }
}
