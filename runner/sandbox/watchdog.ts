import { spawn } from 'node:child_process';

/**
 * Runs a shell command with `args` if the runner dies before it calls the function that is returned. The watchdog
 * is outside the sandbox, where nothing in there can kill it.
 */
export function ifRunnerDies(command: string, args: string[]): () => void {
  // A line on stdin dismisses it. If stdin ends without one, the runner is dead.
  const script = `trap '' TERM; read -r dismissed && exit; ${command}`;
  const watchdog = spawn('/bin/sh', ['-c', script, 'watchdog', ...args], {
    env: {},
    cwd: '/',
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  watchdog.on('error', () => {}).stdin.on('error', () => {});
  return () => watchdog.stdin.end('\n');
}
