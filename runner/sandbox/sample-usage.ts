import { readdir, readFile, statfs } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';
import { type Limits, memoryBytes } from './limits.ts';

export const SAMPLE_INTERVAL_MS = 500;

/**
 * Resolves with the first limit that a sandbox passes, and rejects when `signal` aborts. `root` is its file
 * system as the runner sees it, and `inMemory` are the folders there whose files take memory.
 *
 * An ordinary user often has no cgroup to give. An rlimit on memory would count each process alone, and
 * address space that a sanitizer reserves but never touches.
 */
export async function firstExcess(
  root: string,
  inMemory: string[],
  limits: Limits,
  signal: AbortSignal,
): Promise<keyof Limits> {
  while (true) {
    await delay(SAMPLE_INTERVAL_MS, undefined, { signal });
    const names = await readdir(`${root}/proc`).catch(() => []);
    const processes = names.filter((name) => /^\d+$/.test(name)).map((pid) => `${root}/proc/${pid}`);
    const total = (file: string, fields: RegExp) => sum(processes, (at) => read(`${at}/${file}`, fields));
    if ((await total('status', /^Threads:\s+(\d+)/gm)) > limits.processes) return 'processes';

    const spareKb = (memoryBytes(limits) - (await sum(inMemory, (at) => usedBytes(root + at)))) / 1024;
    // The first figure is cheap, and counts a shared page for each process. The second counts it once.
    const isOver =
      (await total('status', /^(?:RssAnon|RssShmem|VmSwap):\s+(\d+)/gm)) > spareKb &&
      (await total('smaps_rollup', /^(?:Pss_Anon|Pss_Shmem|SwapPss):\s+(\d+)/gm)) > spareKb;
    if (isOver) return 'memoryGb';
  }
}

/** One at a time, to leave the thread pool to the runner. What has gone since it was listed counts as nothing. */
async function sum(paths: string[], measure: (path: string) => Promise<number>): Promise<number> {
  let total = 0;
  for (const path of paths) total += await measure(path).catch(() => 0);
  return total;
}

async function read(file: string, fields: RegExp): Promise<number> {
  const matches = [...(await readFile(file, 'utf8')).matchAll(fields)];
  return matches.reduce((total, [, amount]) => total + Number(amount), 0);
}

async function usedBytes(folder: string): Promise<number> {
  const { blocks, bfree, bsize } = await statfs(folder);
  return (blocks - bfree) * bsize;
}
