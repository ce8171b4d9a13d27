import { expect, test } from 'vitest';
import { nextDeadline } from '../../../core/engine/deadlines.ts';
import { failure } from '../../../core/protocol/reasons.ts';
import { mergeIntoBase } from '../../../core/workflows/merge/follow-up.ts';
import { startTask } from '../../support/engine.ts';

test('a handover that is never answered is asked for again', () => {
  const task = startTask().implemented().checked();
  task.send({ type: 'move', to: { runner: 'other', repo: '/repo' } });
  const first = task.effects.at(-1).work;

  task.now = nextDeadline(task.state);
  expect(task.now).toBeLessThan(Infinity);
  const [abort, again] = task.send({ type: 'tick' }).effects.slice(-2);
  expect(abort).toMatchObject({ type: 'abort', work: first });
  expect(again.job.type).toBe('handover@1');

  task.send({ type: 'outcome', work: again.work, outcome: { ok: true, value: {} } });
  expect(task.view).toMatchObject({ runner: 'other', movingTo: null });
});

test('a follow-up that fails on a retry is given up, though a later one had followed it', () => {
  const task = startTask().implemented().checked().approved().committed();
  const merge = () => task.send({ type: 'follow-up', tree: mergeIntoBase });
  const first = merge().work('merge').id;
  task.finish('merge', { merged: true });
  merge().finish('merge', { merged: true });

  task
    .send({ type: 'retry', from: first })
    .report('merge', { ok: false, failure: failure('merge.local_changes') });
  expect(merge().open).toEqual(['merge']);
});
