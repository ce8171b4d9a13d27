import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type Docker from 'dockerode';
import { inHome } from '../../home.ts';
import { real } from '../paths.ts';

const HOME_LABEL = 'sluice.home';
const OWNER_LABEL = 'sluice.owner';

/** A line on stdin dismisses it. If stdin ends without one, the runner is dead. */
const WATCHDOG = `
trap '' TERM
read -r dismissed ||
  printf 'DELETE /containers/%s?force=1 HTTP/1.0\\r\\n\\r\\n' "$3" | "$1" -T 30 -,ignoreeof "UNIX-CONNECT:$2"`;

/**
 * A container outlives its client. This removes it if the runner dies before it calls the function that is
 * returned. The watchdog runs outside the container, where the command cannot kill it.
 */
export function removeIfRunnerDies(container: string, engineSocket: string, socat: string): () => void {
  const watchdog = spawn('/bin/sh', ['-c', WATCHDOG, 'watchdog', socat, engineSocket, container], {
    env: {},
    cwd: '/',
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // Without its watchdog, a container is left to `removeOrphans`.
  watchdog.on('error', () => {}).stdin.on('error', () => {});
  return () => watchdog.stdin.end('\n');
}

export function ownerLabels(): Record<string, string> {
  return { [HOME_LABEL]: real(inHome()), [OWNER_LABEL]: String(identityOf(process.pid)) };
}

/** Removes the containers of this data folder's dead processes. `doctor` and a runner may both be alive. */
export async function removeOrphans(client: Docker): Promise<void> {
  const filters = { label: [`${HOME_LABEL}=${real(inHome())}`] };
  const orphans = (await client.listContainers({ all: true, filters })).filter(({ Labels }) => {
    const owner = String(Labels[OWNER_LABEL]);
    return identityOf(Number.parseInt(owner, 10)) !== owner;
  });
  // A watchdog may be removing one at this moment.
  await Promise.allSettled(orphans.map(({ Id }) => client.getContainer(Id).remove({ force: true })));
}

/** A process's id and the time of its birth, since ids are used again. Null if there is no such process. */
function identityOf(pid: number): string | null {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fieldsAfterName = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return `${pid}@${fieldsAfterName[19]}`;
  } catch {
    return null;
  }
}
