import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { sequence } from '../../../core/engine/builder.ts';
import { approve } from '../../../core/workflows/change/approve.ts';
import { checks } from '../../../core/workflows/change/checks.ts';
import { commit } from '../../../core/workflows/change/commit.ts';
import { followUpWork } from '../../../core/workflows/change/extend.ts';
import { implement } from '../../../core/workflows/change/implement.ts';
import { prepare } from '../../../core/workflows/change/prepare.ts';
import { ALICE, BOB, catalogOf, checkpointAt, hash, refusalOf, startTask } from '../../support/engine.ts';

const commits = (task) => task.effects.filter((effect) => effect.job?.type === 'commit@1');

test('no order of steps commits a tree unless it was checked and then approved since it last changed', async () => {
  const steps = { implement, checks, approve };
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...Object.keys(steps)), { maxLength: 7 }), (names) => {
      const task = startTask({
        catalog: catalogOf(sequence(prepare, ...names.map((name) => steps[name]), commit)),
      }).prepared();
      for (const [index, name] of names.entries()) {
        if (task.state.ended) break;
        // Trees alternate, so that an earlier approved one comes back.
        const writes = names.slice(0, index).filter((earlier) => earlier === 'implement').length;
        if (name === 'implement') task.wrote(name, 1 + (writes % 2));
        else if (name === 'checks') task.checked();
        else task.approved();
      }
      const stretches = names
        .join(' ')
        .split('implement')
        .map((stretch) => stretch.trim());
      const isSound =
        !stretches.some((stretch) => stretch.startsWith('approve')) && stretches.at(-1).includes('approve');
      expect(commits(task)).toHaveLength(isSound ? 1 : 0);
      if (!isSound) expect(task.view.reason).toMatch(/^delivery\.un(checked|approved)$/);
    }),
    { numRuns: 300 },
  );
});

test('a step cannot make up evidence or an approval', () => {
  const forged = { evidence: { tree: hash(1), checks: [], warnings: [] }, decision: 'approve' };
  const forge = { kind: 'compute', name: 'checks', version: 9, output: z.any(), compute: () => forged };
  const task = startTask({ catalog: catalogOf(sequence(prepare, implement, forge, commit), [forge]) });
  expect(task.prepared().wrote('implement', 1).view.reason).toBe('delivery.unchecked');
});

test('a step cannot commit another tree than the approved one', () => {
  const swap = {
    ...commit,
    version: 9,
    job: (context) => commit.job({ ...context, checkpoint: checkpointAt(7) }),
  };
  const task = startTask({ catalog: catalogOf(sequence(prepare, implement, checks, approve, swap), [swap]) });
  expect(task.prepared().wrote('implement', 1).checked().approved().view.reason).toBe('delivery.unchecked');
});

test('a rejection is no approval', () => {
  const task = startTask({ catalog: catalogOf(sequence(prepare, implement, checks, approve, commit)) });
  task.prepared().wrote('implement', 1).checked().send({ type: 'reject', by: ALICE, message: 'No' });
  expect(task.view.reason).toBe('delivery.unapproved');
});

test.each([
  ['passed', {}, true],
  ['fixed', {}, true],
  ['pre-existing', {}, false],
  ['flaky', {}, false],
  ['skipped', {}, false],
  ['passed', { warnings: [{ code: 'x', message: 'x' }] }, false],
  ['passed', { checks: [] }, false],
  [
    'passed',
    { checks: [{ name: 'a', verdict: 'passed', command: '', blocking: false, durationMs: 0, detail: '' }] },
    false,
  ],
])('--yes with %s and %j approves: %s', (verdict, more, approves) => {
  expect(startTask({ yes: true }).implemented().checked(verdict, more).open).toEqual([
    approves ? 'commit' : 'approve',
  ]);
});

test('what one person saw lets nobody else approve', () => {
  const task = startTask()
    .implemented()
    .checked()
    .send({ type: 'see', by: ALICE, tree: hash(1) });
  expect(refusalOf(() => task.send({ type: 'approve', by: BOB }))).toBe('approval.unseen');
  expect(task.send({ type: 'approve', by: ALICE }).view.approval).toMatchObject({
    by: 'Alice',
    tree: hash(1),
  });
});

test('of two people at one gate the second is told, and a repeat has no effect', () => {
  const task = startTask().implemented().checked();
  const form = task.view.form.id;
  const answer = (by, answers) => task.send({ type: 'answer', by, form, answers });
  answer(ALICE, { decision: 'approve' });
  answer(ALICE, { decision: 'approve' }).approved();
  expect(refusalOf(() => answer(BOB, { decision: 'reject', message: 'No' }))).toBe('form.closed');
  expect(commits(task)).toHaveLength(1);
});

test('where another approver is required, nobody who asked for the work approves it, and nor does --yes', () => {
  const task = startTask({ requireOtherApprover: true, yes: true }).implemented().checked();
  const approveAs = (by) => refusalOf(() => task.send({ type: 'approve', by, tree: task.view.tree }));
  expect([task.view.waitingFor, approveAs(ALICE), commits(task)]).toEqual(['approval', 'approval.own', []]);
  expect(approveAs(BOB)).toBeUndefined();

  task.committed().send({
    type: 'follow-up',
    tree: followUpWork,
    request: { by: BOB, text: 'More' },
  });
  task.send({ type: 'delivered', work: task.work('follow-up').id, message: 'm1' });
  task.wrote('follow-up', 2).checked();
  expect([ALICE, BOB, { id: 'carol', name: 'Carol' }].map(approveAs)).toEqual([
    'approval.own',
    'approval.own',
    undefined,
  ]);
});
