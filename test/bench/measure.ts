import { setTimeout as delay } from 'node:timers/promises';

/** Lets one side's background work end, so that it is not billed to the other. */
const SETTLE_MS = 400;

export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** Median milliseconds of each side. The sides take turns, after one round each that is not counted. */
export async function sideBySide(rounds, sides) {
  const times = sides.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, side] of sides.entries()) {
      await delay(SETTLE_MS);
      const startedAt = performance.now();
      await side(round);
      if (round > 0) times[index].push(performance.now() - startedAt);
    }
  }
  return times.map(median);
}
