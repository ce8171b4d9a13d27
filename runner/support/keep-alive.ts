import type { ChildProcess } from 'node:child_process';
import type { Socket } from 'node:net';

/** Says whether a child and its pipes keep this process from ending. */
export function keepAlive(child: ChildProcess, isWanted: boolean): void {
  for (const handle of [child, ...(child.stdio as (Socket | null)[])]) handle?.[isWanted ? 'ref' : 'unref']();
}
