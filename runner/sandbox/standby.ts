import type { ChildProcess } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { keepAlive } from '../support/keep-alive.ts';

/**
 * Keeps one unused process ready, for a program that first waits for its orders on a pipe. Forking the runner takes
 * a third of a sandbox's start. A process on standby does not keep the runner up, and ends when its pipes close.
 */
export function standby(spawn: () => ChildProcess): () => ChildProcess {
  let ready: ChildProcess | undefined;

  function refill(): void {
    if (ready) return;
    const child = spawn();
    const forget = (): void => {
      if (ready === child) ready = undefined;
    };
    ready = child.on('error', forget).on('exit', forget);
    keepAlive(child, false);
  }

  return () => {
    const child = ready?.pid ? ready : spawn();
    ready = undefined;
    keepAlive(child, true);
    // By then its orders have gone out, so the next fork runs beside its work.
    // If that fails, the next call tries again and reports it.
    delay(0, undefined, { ref: false })
      .then(refill)
      .catch(() => {});
    return child;
  };
}
