import { afterEach, expect, test, vi } from 'vitest';
import { postForAll } from '../../web/api/tally.ts';
import { BLANK } from '../../web/new-task/request-draft.ts';
import { runnerFor } from '../../web/new-task/runner-for.ts';
import { isOnline, moveTargets } from '../../web/runners/readiness.ts';
import { troubleOf } from '../../web/runners/trouble.ts';
import { takenBack } from '../../web/task/controls/taken-back.ts';

afterEach(() => vi.unstubAllGlobals());

test('running a step again takes back what followed it, and not what ran beside it', () => {
  const [prepare, baseline, old, implement, checks, approve] = [
    { startedAt: 0, endedAt: 0 },
    { startedAt: 0, endedAt: 5 },
    { startedAt: 0, endedAt: 1, superseded: true },
    { startedAt: 1, endedAt: 3 },
    { startedAt: 5, endedAt: 6 },
    { startedAt: 6, endedAt: null },
  ];
  const steps = [prepare, baseline, old, implement, checks, approve];
  expect(takenBack(steps, prepare)).toEqual([prepare, baseline, implement, checks, approve]);
  expect(takenBack(steps, baseline)).toEqual([baseline, checks, approve]);
  expect(takenBack(steps, approve)).toEqual([approve]);
});

test('an action on all tasks follows the cursor to the end, and counts each task once', async () => {
  const refusal = { id: 'c', failure: { code: 'move.delivered' } };
  const pages = {
    first: { changed: ['a'], refused: [refusal], next: 'second' },
    second: { changed: ['a', 'b'], refused: [refusal], next: null },
  };
  vi.stubGlobal('fetch', async (_, { body }) => Response.json(pages[JSON.parse(body).cursor ?? 'first']));
  expect(await postForAll('/api/inbox/pause')).toEqual({ changed: ['a', 'b'], refused: [refusal] });
});

const machine = { agents: [{ scripted: false }], problem: null };
const offline = { id: 'offline', usable: true, machine: null, missing: [] };
const outdated = { id: 'outdated', usable: true, machine: null, missing: ['machine@1'] };
const draining = { id: 'draining', usable: true, machine, missing: [], draining: true };
const ready = { id: 'ready', usable: true, machine, missing: [] };
const foreign = { ...ready, id: 'foreign', usable: false, owner: { name: 'Mia' } };
const runners = [offline, outdated, draining, foreign, ready];

test('a runner that is too old to describe itself is online, and is told to upgrade', () => {
  expect(runners.map(isOnline)).toEqual([false, true, true, true, true]);
  expect(runners.map((runner) => troubleOf(runner)?.code)).toEqual([
    'runner.offline',
    'runner.outdated',
    'runner.draining',
    'runner.not_shared',
    undefined,
  ]);
});

test('work is offered only to a runner that takes it, and a choice is never swapped for another', () => {
  expect(moveTargets({ runner: 'offline' }, runners)).toEqual([ready]);
  expect(moveTargets({ runner: 'ready' }, runners)).toEqual([]);
  expect(moveTargets({ runner: 'offline', commit: 'abc' }, runners)).toEqual([]);
  expect(runnerFor(BLANK, runners)).toBe(ready);
  expect(runnerFor({ ...BLANK, runner: 'offline' }, runners)).toBe(offline);
});
