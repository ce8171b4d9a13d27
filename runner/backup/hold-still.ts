import { spawn } from 'node:child_process';
import { text } from 'node:stream/consumers';
import { fail } from '../../core/protocol/reasons.ts';
import { Client, findService } from '../cli/client.ts';
import { tryLock } from '../service/lock.ts';

/**
 * Stops a process group, says so, and lets it go on once standard input closes. That happens even if this
 * process dies by `kill -9`, so the service is never left frozen.
 */
const FREEZE = 'trap "" PIPE; kill -s STOP -- "-$1" && echo frozen; exec >&-; read _; kill -s CONT -- "-$1"';

/** Keeps the control plane from writing: one that runs is frozen, and one that does not cannot start. */
export async function holdStill(): Promise<Disposable> {
  const service = await findService();
  if (!service) return tryLock('control-plane') ?? fail('service.starting');

  const { group } = await new Client(service).get<{ group: number }>('/local/service');
  const freezer = spawn('/bin/sh', ['-c', FREEZE, 'sh', String(group)], {
    detached: true,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  const thaw = (): void => void freezer.stdin.destroy();
  if (await text(freezer.stdout)) return { [Symbol.dispose]: thaw };
  thaw();
  return fail('service.starting');
}
