import { once } from 'node:events';
import { expect, test } from 'vitest';
import { jobs } from '../../core/protocol/jobs.ts';
import { checkpointAt, SPEC } from '../support/engine.ts';
import { greet, pairSocket } from '../support/paired-runner.ts';
import { killParts } from '../support/processes.ts';
import { makeRepository } from '../support/repository.ts';
import { sharedSluice } from '../support/shared-sluice.ts';

const sluice = await sharedSluice();
const EVERYTHING = ['admit@1', ...Object.keys(jobs)];

async function taskOn(runner) {
  const created = sluice.api('/api/tasks', { body: { request: 'x', repo: '/repo', runner: runner.id } });
  const { id } = await runner.next('query');
  runner.send({
    type: 'answer',
    id,
    outcome: { ok: true, value: SPEC },
  });
  return (await created).json();
}

const outcomeOf = ({ task, work }, value) => ({
  type: 'batch',
  batch: { task, work, from: 0, reports: [{ type: 'outcome', outcome: { ok: true, value } }] },
});

test('a job that an older runner does not know waits, says to upgrade, and goes on after that', async () => {
  const old = await pairSocket(
    sluice,
    'old',
    EVERYTHING.map((type) => type.replace('prepare@1', 'prepare@0')),
  );
  const { id } = await taskOn(old);
  const { failure } = await sluice.reaches(id, (task) => task.status === 'queued');
  expect(failure).toMatchObject({ code: 'runner.outdated', next: expect.stringContaining('Upgrade') });
  expect([old.frames, (await sluice.cli(['runner', 'list'])).stdout]).toEqual([
    [],
    expect.stringMatching(/does not know prepare@1/),
  ]);

  const upgraded = await greet(sluice, old.token, EVERYTHING);
  expect((await upgraded.next('job')).job.type).toBe('prepare@1');
  await sluice.reaches(id, (task) => task.status === 'running');
});

test('a dead socket is dropped, and the job is sent again on the new one, also after a restart', async () => {
  const runner = await pairSocket(sluice, 'flaky', EVERYTHING);
  await taskOn(runner);
  const job = await runner.next('job');

  const dropped = once(runner.socket, 'close');
  expect(await (await greet(sluice, runner.token, EVERYTHING)).next('job')).toEqual(job);
  await dropped;

  await killParts(sluice.process.pid, 'workerd');
  await sluice.json('list');
  expect(await (await greet(sluice, runner.token, EVERYTHING)).next('job')).toEqual(job);
});

test.each([
  ['not JSON', '{', /JSON/],
  ['of no known shape', '{"type":"batch","batch":{"task":"../x"}}', /malformed \(batch\.task/],
  ['binary', Buffer.from([1]), /text/],
  ['oversized', JSON.stringify({ type: 'hello', knows: ['x'.repeat(2_000_000)], holds: [] }), /at most/],
])('a frame that is %s gets a clear error, and the runner can go on', async (name, frame, words) => {
  const runner = await pairSocket(sluice, name, EVERYTHING);
  runner.socket.send(frame);
  expect((await runner.next('error')).message).toMatch(words);
  expect((await taskOn(runner)).status).toBe('running');
});

test("a result for another runner's job is refused, and so are its documents", async () => {
  const [owner, other] = [
    await pairSocket(sluice, 'owner', EVERYTHING),
    await pairSocket(sluice, 'other', EVERYTHING),
  ];
  const { id } = await taskOn(owner);
  const job = await owner.next('job');

  other.send(outcomeOf(job, { checkpoint: checkpointAt(666), notices: [] }));
  expect((await other.next('error')).message).toContain("not this runner's job");
  expect((await sluice.json('show', id)).tree).toBe(null);
  const headers = { authorization: `Bearer ${other.token}` };
  expect((await sluice.api(`/api/runner/tasks/${id}/documents/bundle`, { headers })).status).toBe(403);

  owner.send(outcomeOf(job, { checkpoint: checkpointAt(0), notices: [] }));
  await owner.next('ack');
  expect((await sluice.json('show', id)).tree).toBe(checkpointAt(0).tree);
  expect((await sluice.run(makeRepository({}), 'touch a.txt')).status).toBe('waiting');
});
