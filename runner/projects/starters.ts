import { fail } from '../../core/protocol/reasons.ts';
import { runSetup } from '../checks/run-command.ts';
import type { RunnerConfig } from '../config/runner-config.ts';
import { makeHome } from '../dependencies/home.ts';
import { chooseSandbox } from '../sandbox/choose.ts';

const BUILT_IN = {
  node: 'npm init --yes && npm pkg set name="$NAME" type=module scripts.test="node --test"',
  react: 'npm create --yes vite@latest "$NAME" -- --template react-ts --no-interactive',
  python: 'uv init --package --vcs none --name "$NAME"',
  go: 'go mod init "$NAME"',
  rust: 'cargo new --vcs git "$NAME"',
};

/** Each command by its name. The control plane can only pick one. */
export function startersOf(config: RunnerConfig): Record<string, string> {
  return { ...BUILT_IN, ...config.starters };
}

/** Runs a starter in the sandbox, in an empty folder, with the project's name in `$NAME`. */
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
  const command = { name: starter, run, blocking: true, timeoutMinutes: 10, env: { NAME: name } };
  const { ending, output } = await runSetup(command, site, {
    signal: new AbortController().signal,
    emit() {},
  });
  if (ending !== 'passed') fail('starter.failed', starter, output);
}
