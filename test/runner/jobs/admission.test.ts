import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Admission } from '../../../runner/jobs/admission.ts';

const settle = () => new Promise(setImmediate);

function machine(room) {
  const admission = new Admission(() => ({ places: { agent: 9, checks: 9 }, memoryGb: 99, ...room }));
  const running = new Map();
  return {
    running,
    ask(name, more = {}, signal = new AbortController().signal) {
      const claim = { task: name, kind: 'agent', memoryGb: 1, priority: () => 'normal', ...more };
      const enter = admission.enter(claim, signal, () => {});
      enter.then((place) => running.set(name, { place, claim })).catch(() => {});
    },
    async end(name) {
      await settle();
      running.get(name).place[Symbol.dispose]();
      running.delete(name);
      await settle();
      return [...running.keys()];
    },
  };
}

test('a task with nothing running goes before one that already has its share', async () => {
  const { ask, end } = machine({ memoryGb: 2 });
  for (const name of ['a1', 'a2', 'a3', 'b1']) ask(name, { task: name[0] });
  expect(await end('a1')).toEqual(['a2', 'b1']);
});

test('small work does not pass large work, unless that gives up', async () => {
  const { ask, end } = machine({ memoryGb: 4 });
  const impatient = new AbortController();
  ask('first');
  ask('second');
  ask('large', { memoryGb: 4 }, impatient.signal);
  ask('small');
  expect(await end('first')).toEqual(['second']);
  impatient.abort();
  expect(await end('second')).toEqual(['small']);
});

test('all work runs in the end, and never more at once than fits', async () => {
  const claims = fc.array(
    fc.record({
      task: fc.constantFrom('a', 'b', 'c'),
      kind: fc.constantFrom('agent', 'checks'),
      memoryGb: fc.integer({ min: 1, max: 8 }),
      priority: fc.constantFrom('low', 'normal', 'high').map((level) => () => level),
    }),
  );
  const holds = async (all) => {
    const { ask, end, running } = machine({ places: { agent: 3, checks: 1 }, memoryGb: 6 });
    for (const [name, claim] of all.entries()) ask(name, claim);
    await settle();
    for (const _ of all) {
      const now = [...running.values()].map(({ claim }) => claim);
      expect(now.filter(({ kind }) => kind === 'checks').length).toBeLessThanOrEqual(1);
      if (now.length !== 1)
        expect(now.reduce((sum, claim) => sum + claim.memoryGb, 0)).toBeLessThanOrEqual(6);
      await end([...running.keys()][0]);
    }
    expect(running.size).toBe(0);
  };
  await fc.assert(fc.asyncProperty(claims, holds), { seed: 1 });
});
