import { describe, expect, test } from 'vitest';
import { Catalog } from '../../../core/engine/catalog.ts';
import { nextDeadline } from '../../../core/engine/deadlines.ts';
import { failure } from '../../../core/protocol/reasons.ts';
import { catalog } from '../../../core/workflows/catalog.ts';
import { ALICE, checkpointAt, hash, refusalOf, SPEC, startTask } from '../../support/engine.ts';

const failed = (code, more) => ({ ok: false, failure: failure(code), ...more });
const RUN = {
  agent: 'a',
  model: null,
  costUsd: 1,
  promptChars: 1,
  tokens: { input: 1, output: 1, cacheRead: 0, cacheWrite: 0 },
};

describe('attempts', () => {
  test('an interrupted step runs again from its checkpoint, and the old attempt counts only for its cost', () => {
    const task = startTask().prepared();
    const first = task.work('implement').id;
    task.report('implement', failed('runner.interrupted'));
    expect(task.job('implement').input.checkpoint).toEqual(checkpointAt(0));

    const late = { ok: true, value: { checkpoint: checkpointAt(9) }, run: RUN };
    for (const _ of [1, 2]) task.send({ type: 'outcome', work: first, outcome: late });
    expect([task.view.tree, task.view.agentRuns.length, task.open]).toEqual([
      hash(0),
      1,
      ['baseline', 'implement'],
    ]);
  });

  test('a step that is interrupted ten times pauses the task', () => {
    const task = startTask();
    for (let count = 0; count < 10; count++) task.report('prepare', failed('runner.interrupted'));
    expect(task.view).toMatchObject({ status: 'paused', reason: 'runner.interrupted' });
    expect(task.send({ type: 'resume' }).open).toEqual(['prepare']);
  });

  test('a step past its deadline is run again, and the clock stands still while it is held', () => {
    const task = startTask();
    const hold = (reason) => task.send({ type: 'held', work: task.work('prepare').id, reason });
    expect([hold(failure('runner.offline')).view.status, nextDeadline(task.state)]).toEqual([
      'queued',
      Infinity,
    ]);
    task.now = 9e9;
    task.send({ type: 'tick', now: nextDeadline(hold(null).state) });
    expect(task.effects.map((effect) => effect.type)).toEqual(['dispatch', 'abort', 'dispatch']);
  });

  test('a job that would not fit in a row is never sent', () => {
    const task = startTask({ request: '語'.repeat(640_000) }).prepared();
    expect([task.view.reason, task.job('implement')]).toEqual(['prompt.too_large', undefined]);
  });

  test('a malformed result fails the step', () => {
    expect(startTask().finish('prepare', { checkpoint: 'x' }).view.status).toBe('failed');
  });

  test('a repeated create, or a repeated key, has one effect', () => {
    const task = startTask().send({ type: 'create', spec: SPEC }).implemented().checked();
    const reject = { type: 'reject', by: ALICE, message: 'More', key: 'k' };
    expect(task.send(reject).wrote('rework', 2).checked().send(reject).open).toEqual(['approve']);
  });
});

describe('retry', () => {
  test('goes on from the step that failed, and restarts what was stopped beside it', () => {
    const task = startTask().prepared().report('implement', failed('agent.failed'));
    expect(task.send({ type: 'retry' }).open).toEqual(['baseline', 'implement']);
  });

  test('from an earlier step takes back the tree, the checks and the gate', () => {
    const task = startTask().implemented().checked().send({ type: 'retry', from: 'implement' });
    expect(task.view).toMatchObject({ status: 'running', tree: hash(0), checks: [], form: null });
    expect(task.open).toEqual(['implement']);
    expect(task.wrote('implement', 1).open).toEqual(['checks']);
    expect(task.replayed).toEqual(task.state);
  });

  test('never undoes a commit: the next one builds on it, after a new approval', () => {
    const task = startTask({ yes: true })
      .implemented()
      .checked()
      .committed()
      .send({ type: 'retry', from: 'implement' });
    expect(task.wrote('implement', 2).checked().open).toEqual(['approve']);
    expect(task.approved().job('commit').input.previous).toBe(hash(200));
  });

  test('is refused without a step to start from, and during a commit', () => {
    const task = startTask().implemented().checked();
    expect(refusalOf(() => task.send({ type: 'retry' }))).toBe('retry.needs_step');
    expect(refusalOf(() => task.send({ type: 'retry', from: 'nope' }))).toBe('step.unknown');
    task.approved();
    for (const command of [{ type: 'retry', from: 'checks' }, { type: 'cancel' }]) {
      expect(refusalOf(() => task.send(command))).toBe('task.wrong_state');
    }
  });
});

test('a pause saves the work, starts nothing, and a resume goes on from it', () => {
  const task = startTask().prepared().send({ type: 'pause' }).finish('baseline');
  const saved = { checkpoint: checkpointAt(5), change: { files: [], fileCount: 1, diffCut: false } };
  expect(task.report('implement', failed('task.paused', { saved })).view).toMatchObject({
    status: 'paused',
    tree: hash(5),
  });
  expect(task.open).toEqual([]);

  const { input } = task.send({ type: 'resume' }).job('implement');
  expect([input.checkpoint.tree, input.prompt[0].text]).toEqual([
    hash(5),
    expect.stringContaining('was interrupted'),
  ]);
});

test('only an optional step can be skipped, running or failed', () => {
  const task = startTask().implemented();
  expect(refusalOf(() => task.send({ type: 'skip' }))).toBe('step.not_optional');
  task.checked('regressed').report('fix', failed('agent.usage_limit')).send({ type: 'skip' });
  expect(task.checked('regressed').open).toEqual(['approve']);
});

test("a task whose step is gone pauses, and goes on from its checkpoint under today's workflow", () => {
  const task = startTask().prepared().finish('baseline');
  const renumber = (value) => JSON.parse(JSON.stringify(value).replaceAll('checks@1', 'checks@2'));
  const steps = [...catalog.steps.values()].map((step) =>
    step.name === 'checks' ? { ...step, version: 2 } : step,
  );
  task.catalog = new Catalog(steps, { quick: renumber(catalog.workflow({ workflow: 'quick' })) });

  expect(task.wrote('implement', 1).view).toMatchObject({
    status: 'paused',
    reason: 'workflow.version_gone',
  });
  task.send({ type: 'resume' }).checked().approved().committed();
  expect(task.view).toMatchObject({ status: 'done', tree: hash(1) });
});
