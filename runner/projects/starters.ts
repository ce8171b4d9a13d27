import { fail } from '../../core/protocol/reasons.ts';
import { runSetup } from '../checks/run-command.ts';
import type { RunnerConfig } from '../config/runner-config.ts';
import { makeHome } from '../dependencies/home.ts';
import { chooseSandbox } from '../sandbox/choose.ts';

const BUILT_IN = {
  node: 'npm init --yes && npm pkg set name="$PACKAGE" type=module scripts.test="node --test"',
  react: 'npm create --yes vite@latest "$PACKAGE" -- --template react-ts --no-interactive',
  python: 'uv init --package --vcs none --name "$PACKAGE"',
  go: 'go mod init "$PACKAGE"',
  rust: 'cargo new --vcs git "$PACKAGE"',
};

/** Each command by its name. The control plane can only pick one. */
export function startersOf(config: RunnerConfig): Record<string, string> {
  return { ...BUILT_IN, ...config.starters };
}

/** A project's name as every package manager takes it. */
export function packageName(name: string): string {
  const words =
    name
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? [];
  return (/^[a-z]/.test(words[0] ?? '') ? words : ['app', ...words]).join('-');
}

/** Runs a starter in the sandbox, in an empty folder, with the project's name in `$NAME` and `$PACKAGE`. */
export async function runStarter(
  config: RunnerConfig,
  starter: string,
  name: string,
  path: string,
): Promise<void> {
  const run = new Map(Object.entries(startersOf(config))).get(starter) ?? fail('starter.unknown', starter);
  const sandbox = await chooseSandbox(config);
  using home = makeHome(sandbox);
  const view = { worktree: { path, writable: true }, readOnly: [] };
  const site = {
    sandbox,
    view,
    home: home.path,
    allow: config.network.allow,
    secrets: [],
  };
  const command = {
    name: starter,
    run,
    blocking: true,
    timeoutMinutes: 10,
    env: { NAME: name, PACKAGE: packageName(name) },
  };
  const { ending, output } = await runSetup(command, site, {
    signal: new AbortController().signal,
    emit() {},
  });
  if (ending !== 'passed') fail('starter.failed', starter, output);
}
