import { expect, test } from 'vitest';
import { WorkPlan } from '../../../core/protocol/plan.ts';
import { failure } from '../../../core/protocol/reasons.ts';
import { ALICE, checkpointAt, hash, refusalOf, startTask } from '../../support/engine.ts';
import { item, planOf } from '../../support/planning.ts';

const CHANGE = { files: [], fileCount: 1, diffCut: false };

/** Two items that need nothing, each with its agent at work. */
function twoLanes() {
  const task = startTask({ workflow: 'full', plan: 'given' }).prepared().finish('baseline');
  task.finish('check-plan', {
    read: { ...WorkPlan.parse(planOf(item('a'), item('b'))), text: '' },
    problems: [],
  });
  const openIn = (index) =>
    task.state.work.find(({ status, path }) => status === 'open' && path.includes(`-i${index}-`));
  const report = (index, outcome) => task.send({ type: 'outcome', work: openIn(index).id, outcome });
  const finish = (index, value) => report(index, { ok: true, value: { notices: [], ...value } });
  const built = (index, tree, reply = '') => {
    finish(index, { checkpoint: checkpointAt(tree), change: CHANGE, reply });
    return finish(index, { evidence: { tree: hash(tree), checks: [], warnings: [] } });
  };
  const merged = (index, tree) =>
    finish(index, { onto: task.view.tree, checkpoint: checkpointAt(tree), change: CHANGE });
  return { task, report, built, merged };
}

test("a lane's checkpoint and evidence are not the task's, and lanes merge in turn", () => {
  const { task, built, merged } = twoLanes();
  built(0, 1);
  built(1, 2);
  expect([task.view.tree, task.view.checked, task.open]).toEqual([hash(0), false, ['integrate']]);
  merged(0, 1);
  expect([task.view.tree, task.view.checked]).toEqual([hash(1), false]);
  expect(task.job('integrate').input).toMatchObject({
    checkpoint: { tree: hash(1) },
    from: hash(0),
    to: hash(2),
  });
  merged(1, 3);
  expect([task.open, task.job('checks').input.checkpoint.tree]).toEqual([['checks'], hash(3)]);
  expect(task.replayed).toEqual(task.state);
});

test('a retry of one item takes back the merges that were made on top of it', () => {
  const { task, built, merged } = twoLanes();
  const [first] = task.state.work.filter(({ node }) => node.name === 'build');
  built(0, 1);
  merged(0, 1);
  built(1, 2);
  merged(1, 3);
  task.send({ type: 'retry', from: first.id });
  expect([task.view.tree, task.open]).toEqual([hash(0), ['build', 'integrate']]);
});

test('a lane that fails leaves the other at work, and its notes reach no later prompt', () => {
  const { task, report, built, merged } = twoLanes();
  built(0, 1, 'NOTE: from a failed attempt');
  report(0, { ok: false, failure: failure('git.failed', 'merge') });
  expect([task.view.status, task.open]).toEqual(['waiting', ['build', 'rescue-item']]);
  expect(refusalOf(() => task.send({ type: 'retry' }))).toBe('retry.needs_step');

  built(1, 2, 'NOTE: from a merged item');
  merged(1, 2);
  task.send({ type: 'answer', by: ALICE, form: task.view.form.id, answers: { decision: 'drop' } });
  const prompt = JSON.stringify(task.checked('regressed').job('fix').input.prompt);
  expect([prompt.includes('from a merged item'), prompt.includes('from a failed attempt')]).toEqual([
    true,
    false,
  ]);
});

test.each([
  [[0], ['checks', 'build']],
  [
    [0, 1],
    ['checks', 'checks'],
  ],
])('a message that the items %j heard makes each other one run again', (hearers, open) => {
  const { task, report } = twoLanes();
  const builds = task.state.work.filter(({ node }) => node.name === 'build');
  task.send({ type: 'steer', by: ALICE, text: 'Use tabs.', interrupt: false });
  for (const index of hearers) task.send({ type: 'delivered', work: builds[index].id, message: 'm1' });
  for (const index of [0, 1])
    report(index, {
      ok: true,
      value: { notices: [], checkpoint: checkpointAt(index + 1), change: CHANGE, reply: '' },
    });
  expect(task.open).toEqual(open);
  if (open.includes('build')) expect(JSON.stringify(task.job('build').input.prompt)).toContain('Use tabs.');
  expect(task.replayed).toEqual(task.state);
});

test('no item of a cancelled task shows as running', () => {
  const { task } = twoLanes();
  task.send({ type: 'cancel' });
  expect(task.view.plan.items.map(({ status }) => status)).toEqual(['waiting', 'waiting']);
});

test('a task whose items were all dropped says so, and does not blame its agent', () => {
  const { task, report } = twoLanes();
  for (const index of [0, 1]) {
    report(index, { ok: false, failure: failure('git.failed', 'merge') });
    task.send({ type: 'answer', by: ALICE, form: task.view.form.id, answers: { decision: 'drop' } });
  }
  expect([task.view.status, task.view.reason]).toEqual(['failed', 'plan.all_dropped']);
});
