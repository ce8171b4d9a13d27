import { readFileSync } from 'node:fs';
import type Docker from 'dockerode';
import { inHome } from '../../home.ts';
import { real } from '../paths.ts';
import { ifRunnerDies } from '../watchdog.ts';

const HOME_LABEL = 'sluice.home';
const OWNER_LABEL = 'sluice.owner';

const REMOVE = `printf 'DELETE /containers/%s?force=1 HTTP/1.0\\r\\n\\r\\n' "$3" | "$1" -T 30 -,ignoreeof "UNIX-CONNECT:$2"`;

/** A container outlives its client. One that the watchdog misses is left to `removeOrphans`. */
export function removeIfRunnerDies(container: string, engineSocket: string, socat: string): () => void {
  return ifRunnerDies(REMOVE, [socat, engineSocket, container]);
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
