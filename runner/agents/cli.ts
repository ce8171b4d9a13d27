import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { Access } from '../../core/protocol/jobs.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { programMounts } from '../sandbox/toolchains.ts';
import { isProgram, which } from '../sandbox/which.ts';
import { type Account, modelRoute } from './accounts/account.ts';
import type { Agent, Capabilities } from './agent.ts';
import { readMounts } from './mounts.ts';
import { type Report, runAgent, type Session } from './run.ts';
import type { CliSettings } from './settings.ts';

/** A runner that starts as a service lacks the shell's PATH. Relative ones lie in the user's home. */
const INSTALL_FOLDERS = ['.local/bin', '.npm-global/bin', '.bun/bin'];
const SYSTEM_FOLDERS = process.platform === 'darwin' ? ['/opt/homebrew/bin', '/usr/local/bin'] : [];

/** All that differs from one agent CLI to the next. */
export interface Cli {
  program: string;
  capabilities: Capabilities;
  /** Folders in the user's home that only this CLI's installer uses. */
  installFolders: string[];
  /** The paths of its model's API to which the gateway adds the key. */
  inference: RegExp;
  /** Finds its key or login, or fails with `agent.not_signed_in`. */
  account(settings: CliSettings): Promise<Account>;
  /** Points it at `MODEL_URL`, with `PLACEHOLDER_KEY` as its key. */
  invocation(run: CliRun): { args: string[]; env: Record<string, string> };
  /** Hands it the prompt, and turns what it prints into the transcript. */
  converse(session: Session, run: CliRun): Promise<Report>;
}

export interface CliRun {
  access: Access;
  hooks: boolean;
  model: string | undefined;
  account: Account;
}

export function findInstalled({ program, installFolders }: Cli): string | undefined {
  const folders = [...installFolders, ...INSTALL_FOLDERS, ...SYSTEM_FOLDERS];
  return which(program) ?? folders.map((folder) => resolve(homedir(), folder, program)).find(isProgram);
}

export function cliAgent(name: string, config: CliSettings & { kind: string }, cli: Cli): Agent {
  async function prepare() {
    const path = config.path ?? findInstalled(cli);
    if (!path || !isProgram(path)) fail('agent.not_found', `the program ${path ?? cli.program}`);
    return { path, mounts: readMounts(config), account: await cli.account(config) };
  }

  return {
    info: { name, kind: config.kind, scripted: false },
    capabilities: cli.capabilities,
    async ready() {
      await prepare();
    },
    async run(request) {
      const { path, mounts, account } = await prepare();
      const run = {
        access: request.access,
        hooks: request.hooks,
        model: request.model ?? config.model,
        account,
      };
      const { args, env } = cli.invocation(run);
      return runAgent(request, {
        command: [realpathSync(path), ...args],
        env: { ...config.env, ...env },
        readOnly: [...programMounts(path), ...mounts],
        model: modelRoute(account, cli.inference),
        async converse(session) {
          const report = await cli.converse(session, run);
          session.emit({ type: 'usage', usage: report.usage });
          return report;
        },
      });
    },
  };
}
