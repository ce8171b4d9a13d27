import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { delimiter, dirname } from 'node:path';
import { inPackage } from '../runner/package-root.ts';
import { withoutOuterNpm } from '../runner/service/modern-node.js';

const QUIET = {
  WRANGLER_LOG: 'error',
  WRANGLER_SEND_METRICS: 'false',
  WRANGLER_SEND_ERROR_REPORTS: 'false',
  WRANGLER_HIDE_BANNER: 'true',
};

/** Runs a program to its end, passes signals on to it, and exits as it did if it fails. */
export async function run(
  command: string[],
  options: { cwd?: string; env?: NodeJS.ProcessEnv } = {},
): Promise<void> {
  const [program = '', ...args] = command;
  const child = spawn(program, args, { stdio: 'inherit', ...options });
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
  const forward = (signal: NodeJS.Signals): boolean => child.kill(signal);
  for (const signal of signals) process.on(signal, forward);
  const [code] = await once(child, 'exit');
  for (const signal of signals) process.off(signal, forward);
  if (code !== 0) process.exit(code ?? 1);
}

/** Runs one of the project's own tools on this Node, which may be newer than the system's. */
export function tool(command: string[], folder = '.'): Promise<void> {
  const PATH = [inPackage('node_modules', '.bin'), dirname(process.execPath), process.env.PATH].join(
    delimiter,
  );
  return run(command, { cwd: inPackage(folder), env: { ...withoutOuterNpm(), ...QUIET, PATH } });
}
