import { afterAll, expect, test } from 'vitest';
import { startDoorbell } from '../support/doorbell.ts';
import { forItem, item, planningAgent, planOf } from '../support/planning.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { sharedSluice } from '../support/shared-sluice.ts';

const [sluice, doorbell] = await Promise.all([sharedSluice(), startDoorbell()]);
afterAll(doorbell.close);

function run(items, parts, ...options) {
  sluice.configure({
    ...doorbell.config,
    agents: { cast: planningAgent({ plan: { plan: planOf(...items) }, ...parts }) },
  });
  const repo = makeRepository({
    ...withChecks({ test: '! grep -r broken --include=*.txt .' }),
    'list.txt': 'first\n',
  });
  return sluice.json(
    'run',
    'Add things',
    '--repo',
    repo.path,
    '--workflow',
    'full',
    '--no-guided',
    ...options,
  );
}
const steps = (task) => task.agentRuns.map(({ step }) => step);
const statuses = (task) => Object.fromEntries(task.plan?.items.map(({ id, status }) => [id, status]) ?? []);
const paths = (task) => task.change.files.map(({ path }) => path);
const diffOf = async (task) => (await sluice.cli(['diff', task.id])).stdout;

test('one item with no finding takes six agent runs', async () => {
  const task = await run([item('a')], {}, '--yes');
  expect([task.status, steps(task)]).toEqual([
    'done',
    ['brainstorm', 'spec', 'review-spec', 'plan', 'build', 'review'],
  ]);
});

test('an item starts once its own dependencies are merged, and sees their work alone', async () => {
  const items = [
    item('slow'),
    item('a'),
    item('b', { needs: ['a'], modify: ['a.txt'] }),
    item('c', { needs: ['b', 'slow'] }),
  ];
  const build = forItem(
    `[ "$item" != slow ] || { touch unmerged.txt; ${doorbell.ring}; rm unmerged.txt; }; seen=$(echo *.txt); echo "$item saw $seen" > $item.txt`,
  );
  const { id } = await run(items, { build }, '--detach', '--review-items');

  const midway = await sluice.reaches(id, (task) => statuses(task).b === 'merged');
  expect(statuses(midway)).toEqual({ slow: 'running', a: 'merged', b: 'merged', c: 'waiting' });
  expect([paths(midway), midway.checked]).toEqual([['a.txt', 'b.txt'], false]);
  (await doorbell.rung())();

  const task = await sluice.json('wait', id);
  expect([task.waitingFor, steps(task).filter((step) => step === 'review').length]).toEqual(['approval', 5]);
  expect((await diffOf(task)).match(/(?<=^\+)\w+ saw.*/gm)).toEqual([
    'a saw list.txt',
    'b saw a.txt list.txt',
    'c saw a.txt b.txt list.txt slow.txt',
    'slow saw list.txt',
  ]);
});

test('a failed item blocks only its dependents, and is retried, replanned or dropped', async () => {
  const items = [item('bad'), item('next', { needs: ['bad'] }), item('fine')];
  const build = forItem(
    `if [ "$item" = bad ] && ! grep -q 'Go gently' /tmp/prompt; then echo broken; else echo ok; fi > $item.txt`,
  );
  const parts = { build, fix: 'true', replan: item('renamed', { title: 'Go gently' }) };
  const { id } = await run(items, parts, '--no-review', '--detach');
  const stuck = await sluice.reaches(id, (task) => task.form && statuses(task).fine === 'merged');
  expect([stuck.reason, statuses(stuck), paths(stuck)]).toEqual([
    'item.failing',
    { bad: 'needs you', next: 'blocked', fine: 'merged' },
    ['fine.txt'],
  ]);

  expect((await sluice.json('answer', id, 'decision=retry')).reason).toBe('item.failing');
  const dropped = await sluice.json('answer', id, 'decision=drop');
  expect([dropped.waitingFor, paths(dropped)]).toEqual(['approval', ['fine.txt']]);
  expect(dropped.warnings).toEqual([
    { code: 'plan.items_dropped', message: 'The change leaves out: Add bad, Add next.' },
  ]);

  await sluice.json('retry', id, '--from', 'rescue-item');
  const task = await sluice.json('answer', id, 'decision=replan');
  expect([task.warnings, paths(task), task.plan.items[0].title]).toEqual([
    [],
    ['bad.txt', 'fine.txt', 'next.txt'],
    'Go gently',
  ]);
});

test('an item that is planned anew is checked, goes back twice, and then to a person', async () => {
  const replan = item('a', { title: 'Stray', modify: ['missing.txt'] });
  const { id } = await run([item('a')], { build: 'echo broken > a.txt', fix: 'true', replan }, '--no-review');
  const stuck = await sluice.json('answer', id, 'decision=replan');
  expect([stuck.reason, stuck.failure.detail, steps(stuck).slice(-4)]).toEqual([
    'plan.stuck',
    'missing.txt does not exist',
    ['fix', 'replan-item', 'replan-item', 'replan-item'],
  ]);

  const retried = await sluice.json('answer', id, 'decision=retry');
  expect([retried.reason, retried.plan.items[0].title]).toEqual(['item.failing', 'Add a']);
});

const bothAppend = ['a', 'b'].map((id) => item(id, { create: [], modify: ['list.txt'] }));
const APPEND = forItem('echo $item >> list.txt');
const KEEP_BOTH = "sed -i '/^[<=>]\\{7\\}/d' list.txt";

test('an agent resolves what git cannot merge', async () => {
  const task = await run(bothAppend, { build: APPEND, resolve: KEEP_BOTH }, '--no-review');
  expect([task.waitingFor, steps(task).slice(4)]).toEqual(['approval', ['build', 'build', 'resolve']]);
  expect(task.warnings).toEqual([]);
  expect((await diffOf(task)).match(/^\+\w*$/gm).sort()).toEqual(['+a', '+b']);
});

test.each([
  ['conflict.unresolved', "sed -i '/^[<>]\\{7\\}/d' list.txt"],
  ['conflict.strayed', `${KEEP_BOTH}; echo more >> README.md`],
])('a resolution that fails with %s leaves the tree as it was', async (code, resolve) => {
  const task = await run(bothAppend, { build: APPEND, resolve }, '--no-review');
  expect([task.reason, paths(task)]).toEqual([code, ['list.txt']]);
  expect((await diffOf(task)).match(/^\+(?!\+).*$/gm)).toHaveLength(1);
});

test.each([
  ['a binary file', 'printf "\\0$item" > list.txt'],
  ['a removed file', 'if [ $item = a ]; then rm list.txt; else echo b >> list.txt; fi'],
])('a conflict in %s, which loses one side, waits for a person', async (_, script) => {
  const task = await run(
    bothAppend,
    { build: forItem(`${script}; echo ok > $item.txt`), resolve: 'true' },
    '--no-review',
    '--yes',
  );
  expect([task.waitingFor, task.warnings]).toEqual([
    'approval',
    [{ code: 'conflict.one_sided', message: expect.stringContaining('list.txt') }],
  ]);
});
