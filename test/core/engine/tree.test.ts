import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { is, loop, map, parallel, sequence, when } from '../../../core/engine/builder.ts';
import { holds } from '../../../core/engine/condition.ts';
import { nextDeadline } from '../../../core/engine/deadlines.ts';
import { implement } from '../../../core/workflows/change/implement.ts';
import { prepare } from '../../../core/workflows/change/prepare.ts';
import { rework } from '../../../core/workflows/change/rework.ts';
import { ALICE, catalogOf, refusalOf, startTask } from '../../support/engine.ts';

const common = { version: 1, output: z.any() };
const compute = (name, action) => ({ ...common, kind: 'compute', name, compute: action });
const wait = (name, until = () => ({ signal: name })) => ({ ...common, kind: 'wait', name, until });
const run = (tree, ...steps) => startTask({ catalog: catalogOf(tree, steps) });
const signal = (task, name, value = {}) => task.send({ type: 'signal', name, value });
const outputs = (task, name) =>
  task.state.work.filter((work) => work.node.name === name).map((work) => work.output);

const [a, b, c] = ['a', 'b', 'c'].map((name) => wait(name));

describe('nodes', () => {
  test('a sequence waits for each part, and a parallel for all of them', () => {
    const task = run(sequence(parallel(a, b), c), a, b, c);
    expect(task.open).toEqual(['a', 'b']);
    expect(signal(task, 'b').open).toEqual(['a']);
    expect(signal(task, 'a').open).toEqual(['c']);
    expect(signal(task, 'c').view.status).toBe('done');
  });

  test.each([
    [true, 'b'],
    [false, 'c'],
  ])('with %s, a `when` takes %s', (go, taken) => {
    const task = run(sequence(a, when(is(a, 'go', true), b, c)), a, b, c);
    expect(signal(task, 'a', { go }).open).toEqual([taken]);
  });

  test.each([
    ['continue', 5, 'done', 4],
    ['continue', 2, 'done', 3],
    ['fail', 3, 'done', 4],
    ['fail', 2, 'failed', 3],
  ])('a loop that would %s after %i rounds ends %s', (onLimit, max, status, runs) => {
    const count = compute('count', (context) => ({ more: context.outputs(count).length < 3 }));
    const task = run(
      sequence(count, loop({ condition: is(count, 'more', true), max, onLimit }, count)),
      count,
    );
    expect([task.view.status, outputs(task, 'count').length]).toEqual([status, runs]);
  });

  test('a step sees only what must come before it, whichever branch is quicker', () => {
    const look = compute('look', (context) => context.outputs(a).length);
    const task = run(sequence(parallel(a, sequence(b, look)), look), a, b, look);
    expect(outputs(signal(signal(task, 'a'), 'b'), 'look')).toEqual([0, 1]);
  });

  test('two agents never write at once', () => {
    const task = run(sequence(prepare, parallel(implement, rework))).prepared();
    expect(task.open).toEqual(['implement']);
    expect(task.wrote('implement', 1).job('rework').input.checkpoint.tree).toBe(task.view.tree);
  });
});

describe('map', () => {
  const item = wait('item', (context) => ({ signal: context.item.id }));
  const over = (items) => {
    const plan = compute('plan', () => ({ items }));
    return run(sequence(plan, map(plan, 'items', item)), plan, item);
  };
  const waiting = (task) =>
    task.state.work.filter((work) => work.status === 'open').map((work) => work.assignment.wait.signal);

  test('an item is open exactly when all that it needs is done, in any order of listing and finishing', async () => {
    const graphs = fc.array(fc.array(fc.nat(), { maxLength: 3 }), { maxLength: 8 });
    await fc.assert(
      fc.property(graphs, fc.array(fc.nat(), { minLength: 8 }), (edges, picks) => {
        const items = edges
          .map((to, n) => ({ id: `n${n}`, needs: n === 0 ? [] : to.map((other) => `n${other % n}`) }))
          .reverse();
        const task = over(items);
        for (const done = new Set(); done.size < items.length; ) {
          const ready = items
            .filter(({ id, needs }) => !done.has(id) && needs.every((need) => done.has(need)))
            .map(({ id }) => id);
          expect(waiting(task).sort()).toEqual(ready.toSorted());
          const next = ready[picks[done.size] % ready.length];
          signal(task, next);
          done.add(next);
        }
        expect(task.view.status).toBe('done');
        expect(task.replayed).toEqual(task.state);
      }),
    );
  });

  test('retrying an item takes back those that need it, and no others', () => {
    const task = over([{ id: 'x' }, { id: 'y', needs: ['x'] }, { id: 'z', needs: ['y'] }, { id: 'other' }]);
    for (const name of ['x', 'other', 'y']) signal(task, name);
    task.send({ type: 'retry', from: task.state.work[1].id });
    const undone = task.state.work
      .filter((work) => work.superseded)
      .map((work) => work.assignment.wait.signal);
    expect([undone, waiting(task)]).toEqual([['x', 'y', 'z'], ['x']]);
  });

  test.each([
    [
      'a cycle',
      [
        { id: 'x', needs: ['y'] },
        { id: 'y', needs: ['x'] },
      ],
    ],
    ['a missing need', [{ id: 'x', needs: ['y'] }]],
    ['a repeated id', [{ id: 'x' }, { id: 'x' }]],
    ['no list', 'x'],
  ])('%s fails the task', (_, items) => expect(over(items).view.reason).toBe('workflow.invalid'));
});

describe('steps', () => {
  test('a wait ends at its stored time, and a signal that nobody awaits is refused', () => {
    const nap = wait('nap', ({ now }) => ({ at: now + 500 }));
    const task = run(sequence(nap), nap);
    expect([nextDeadline(task.state), refusalOf(() => signal(task, 'nap'))]).toEqual([
      1500,
      'task.wrong_state',
    ]);
    expect(task.send({ type: 'tick', now: 1499 }).open).toEqual(['nap']);
    expect(task.send({ type: 'tick', now: 1500 }).view.status).toBe('done');
  });

  test('a form takes only answers that fit the fields that apply', () => {
    const options = ['x', 'y'].map((value) => ({ value, label: value }));
    const fields = [
      { id: 'pick', type: 'choice', label: '', required: true, options },
      { id: 'why', type: 'text', label: '', required: true, when: { field: 'pick', is: 'y' } },
    ];
    const ask = { ...common, kind: 'form', name: 'ask', form: () => ({ title: 'Which?', fields }) };
    const task = run(sequence(ask), ask);
    const answer = (answers) => task.send({ type: 'answer', by: ALICE, form: task.view.form.id, answers });

    expect(task.view).toMatchObject({ status: 'waiting', waitingFor: 'form', headline: 'Which?' });
    for (const wrong of [
      {},
      { pick: 'z' },
      { pick: ['x'] },
      { pick: 'y', why: ' ' },
      { pick: 'x', more: 'x' },
    ]) {
      expect(refusalOf(() => answer(wrong))).toBe('form.invalid');
    }
    expect(outputs(answer({ pick: 'x', why: 'unasked' }), 'ask')).toEqual([{ pick: 'x' }]);
  });

  test.each([
    ['{"size":3}', null],
    ['{"size":"big"}', 'agent.bad_reply'],
    ['Sure!', 'agent.bad_reply'],
  ])("an agent's reply %s is held to its schema, after one repair", (reply, reason) => {
    const size = {
      kind: 'agent',
      name: 'size',
      version: 1,
      access: 'read',
      output: z.object({ size: z.number() }),
      prompt: () => [],
    };
    const task = run(sequence(prepare, size), size).prepared().wrote('size', 0, 'No idea.');
    expect(JSON.stringify(task.job('size').input.prompt)).toContain('No idea.');
    expect(task.wrote('size', 0, reply).view.reason).toBe(reason);
  });

  test('a step that throws fails the task and stops its siblings', () => {
    const broken = compute('broken', () => JSON.parse('{'));
    const task = run(parallel(prepare, broken), broken);
    expect([task.view.reason, task.effects.map((effect) => effect.type)]).toEqual([
      'internal',
      ['dispatch', 'abort', 'dispatch'],
    ]);
  });
});

test.each([
  ['an unknown step', sequence(a)],
  ['a condition on a step that is not there', when(is(a, 'go', true), prepare)],
  ['a loop without a bound', loop({ condition: { all: [] }, max: Infinity, onLimit: 'fail' }, prepare)],
  ['an empty sequence', sequence()],
])('a tree with %s is refused', (_, tree) => expect(refusalOf(() => run(tree))).toBe('workflow.invalid'));

test('conditions combine, and read only own fields', () => {
  const outputOf = () => ({ n: 1 });
  const [yes, no] = [is(a, 'n', 1), is(a, 'n', 2)];
  const conditions = [{ all: [yes, no] }, { any: [yes, no] }, { not: no }, is(a, 'constructor', null)];
  expect(conditions.map((condition) => holds(condition, outputOf))).toEqual([false, true, true, true]);
});
