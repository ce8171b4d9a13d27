import { execFile } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';
import { type Limits, memoryBytes } from '../limits.ts';
import { SAMPLE_INTERVAL_MS } from '../sample-usage.ts';

interface Member {
  pid: number;
  residentKb: number;
}

/**
 * The process group that `leader` started, and all that descends from it. macOS has no namespace for processes,
 * so one that has left the group and lost its parent is not found.
 */
async function familyOf(leader: number): Promise<Member[]> {
  const columns = ['pid', 'ppid', 'pgid', 'rss'].flatMap((name) => ['-o', `${name}=`]);
  const { stdout } = await promisify(execFile)('/bin/ps', ['-A', ...columns], { maxBuffer: Infinity });
  const all = stdout
    .trim()
    .split('\n')
    .map((line) => {
      const [pid = 0, parent = 0, group = 0, residentKb = 0] = line.trim().split(/\s+/).map(Number);
      return { pid, parent, group, residentKb };
    });
  const children = Map.groupBy(all, ({ parent }) => parent);
  const family = new Set(all.filter(({ group }) => group === leader));
  for (const { pid } of family) for (const child of children.get(pid) ?? []) family.add(child);
  return [...family];
}

export async function killFamily(leader: number): Promise<void> {
  const family = await familyOf(leader).catch(() => []);
  for (const id of [-leader, ...family.map(({ pid }) => pid)]) {
    try {
      process.kill(id, 'SIGKILL');
    } catch {
      // It has ended since the listing.
    }
  }
}

/** Resolves with the first limit that the family passes, and rejects when `signal` aborts. */
export async function firstFamilyExcess(
  leader: number,
  limits: Limits,
  signal: AbortSignal,
): Promise<keyof Limits> {
  while (true) {
    await delay(SAMPLE_INTERVAL_MS, undefined, { signal });
    const family = await familyOf(leader).catch(() => []);
    signal.throwIfAborted();
    if (family.length > limits.processes) return 'processes';
    if (family.reduce((kb, { residentKb }) => kb + residentKb, 0) * 1024 > memoryBytes(limits))
      return 'memoryGb';
  }
}
