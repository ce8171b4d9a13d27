import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { simulate } from './simulate.ts';
import type { Violation } from './world.ts';

const COMMAND = 'node test/simulation/main.ts';

interface Share {
  first: number;
  end: number;
  stride: number;
}

interface Tally {
  counts: Record<string, number>;
  failure?: Violation & { seed: number };
}

function add(total: Record<string, number>, counts: Record<string, number>): void {
  for (const [what, count] of Object.entries(counts)) total[what] = (total[what] ?? 0) + count;
}

/** Stops at the first seed that fails. */
async function runShare({ first, end, stride }: Share, print?: typeof console.log): Promise<Tally> {
  const total = {};
  for (let seed = first; seed < end; seed += stride) {
    const { counts, violation } = await simulate(seed, print);
    add(total, counts);
    if (violation) return { counts: total, failure: { ...violation, seed } };
  }
  return { counts: total };
}

async function runInThreads(first: number, count: number): Promise<Tally[]> {
  const stride = Math.min(count, availableParallelism());
  const shares = Array.from({ length: stride }, (_, index) => ({
    first: first + index,
    end: first + count,
    stride,
  }));
  return Promise.all(
    shares.map(async (share) => {
      const [tally] = await once(new Worker(import.meta.filename, { workerData: share }), 'message');
      return tally;
    }),
  );
}

async function main([count = 100_000, first = 1]: number[]): Promise<number> {
  if (![count, first].every(Number.isSafeInteger) || count < 1) {
    console.error(`Usage: ${COMMAND} [COUNT] [FIRST_SEED]`);
    return 2;
  }
  const startedAt = performance.now();
  const tallies =
    count === 1
      ? [await runShare({ first, end: first + 1, stride: 1 }, console.log)]
      : await runInThreads(first, count);

  const failures = tallies.flatMap(({ failure }) => failure ?? []).sort((a, b) => a.seed - b.seed);
  for (const { seed, invariant, detail } of failures)
    console.error(`Seed ${seed} breaks "${invariant}": ${detail}\nReplay it with: ${COMMAND} 1 ${seed}`);
  if (failures.length > 0) return 1;

  const total = {};
  for (const { counts } of tallies) add(total, counts);
  for (const what of Object.keys(total).sort()) console.log(`${String(total[what]).padStart(9)}  ${what}`);
  const seconds = (performance.now() - startedAt) / 1000;
  console.log(`Seeds ${first} to ${first + count - 1} passed, at ${Math.round(count / seconds)} a second.`);
  return 0;
}

if (isMainThread) process.exitCode = await main(process.argv.slice(2).map(Number));
else {
  // Refusals are thrown by the thousand. A replay of one seed keeps their stacks.
  Error.stackTraceLimit = 0;
  parentPort.postMessage(await runShare(workerData));
}
