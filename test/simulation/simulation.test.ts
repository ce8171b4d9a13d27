import { join } from 'node:path';
import { execaNode } from 'execa';
import { expect, test } from 'vitest';
import { HAZARDS, MISHAPS } from './faults.ts';

// In a process of its own, because it replaces the clock and `node:fs`.
const simulate = (count: number, firstSeed: number) =>
  execaNode(join(import.meta.dirname, 'main.ts'), [String(count), String(firstSeed)], { reject: false });

const REQUESTS =
  'create steer see answer prioritize approve reject retry pause resume skip cancel follow-up move archive delete';
const STOPS =
  'agent.usage_limit steer.waiting runner.interrupted step.retried step.timed_out task.cancelled task.moved task.paused';
const MUST_HAPPEN = [
  ...Object.keys({ ...HAZARDS, ...MISHAPS }),
  ...REQUESTS.split(' ').map((type) => `request: ${type}`),
  ...STOPS.split(' ').map((code) => `stop: ${code}`),
  ...['done', 'failed', 'cancelled', 'deleted', 'stranded'].map((ending) => `task ${ending}`),
  'commit',
  'item merged',
  'item in conflict',
  'own command',
  'suggestion',
  'finding confirmed',
  'commit found again',
  'merge',
  'merge onto a moved base',
  'runner gone for good',
  'tree from a bundle',
  'tree from a diff',
];

test('500 seeds keep every invariant, and between them meet every fault and request', async () => {
  const { exitCode, stdout, stderr } = await simulate(500, 1);
  expect(exitCode, stderr).toBe(0);
  const happened = Array.from(stdout.matchAll(/^ *\d+ {2}(.+)$/gm), ([, what]) => what);
  expect(MUST_HAPPEN.filter((what) => !happened.includes(what))).toEqual([]);
});

test('a seed gives the same run each time, and the next seed another', async () => {
  const traceOf = async (seed) => (await simulate(1, seed)).stdout.replace(/^Seeds .*/m, '');
  const [first, again, next] = await Promise.all([7, 7, 8].map(traceOf));
  expect(again).toBe(first);
  expect(next).not.toBe(first);
});
