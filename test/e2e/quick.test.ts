import { afterAll, beforeAll, expect, test } from 'vitest';
import { makeRepository, withChecks } from '../support/repository.ts';
import { scripted, startSluice } from '../support/sluice.ts';

let sluice;
beforeAll(async () => {
  sluice = await startSluice();
});
afterAll(() => sluice.stop());

const NOT_BROKEN = withChecks({ test: '! grep -r broken --include=*.txt . || exit 1' });

test('a clean task costs one agent run, and ends as one commit by the user on a new branch', async () => {
  const repo = makeRepository(NOT_BROKEN);
  const waiting = await sluice.run(repo, 'echo hello > a.txt');
  expect(waiting).toMatchObject({
    status: 'waiting',
    waitingFor: 'approval',
    reason: null,
    branch: null,
    commit: null,
    checks: [{ name: 'test', verdict: 'passed' }],
    warnings: [],
    agentRuns: [{ step: 'implement', agent: 'shell', costUsd: null }],
    url: `${sluice.url}/tasks/${waiting.id}`,
  });
  expect(waiting.code).toBe(3);

  const done = await sluice.json('approve', waiting.id);
  expect([done.code, done.status, done.branch]).toEqual([0, 'done', `sluice/make-a-change-${done.id}`]);
  expect(repo.git('log', '--format=%H %T %an <%ae> %cn %s', `main..${done.branch}`)).toBe(
    `${done.commit} ${waiting.tree} Test User <user@example.com> Test User Make a change`,
  );
  expect(repo.git('log', '-1', '--format=%B', done.branch)).not.toMatch(/sluice/i);
  expect(repo.file(done.branch, 'a.txt')).toBe('hello');
  repo.git('fsck', '--strict');
});

test('a rejection starts another round, with the checks and the gate again', async () => {
  const repo = makeRepository(NOT_BROKEN);
  const first = await sluice.run(repo, 'echo one > a.txt');
  const second = await sluice.json('reject', first.id, '--message', scripted('echo two >> a.txt'));

  expect(second.code).toBe(3);
  expect(second.tree).not.toBe(first.tree);
  expect(second.steps.map((step) => step.name).slice(3)).toEqual([
    'checks',
    'approve',
    'rework',
    'checks',
    'approve',
  ]);
  expect(repo.file((await sluice.json('approve', first.id)).branch, 'a.txt')).toBe('one\ntwo');
});

test('the demo fails a test, fixes it, and says that it is scripted', async () => {
  const task = await sluice.json('demo');
  expect(task).toMatchObject({
    status: 'waiting',
    scripted: true,
    checks: [{ name: 'test', verdict: 'passed' }],
  });
  expect(task.agentRuns.map((run) => run.step)).toEqual(['implement', 'fix']);
  expect((await sluice.cli(['list'])).stdout).toMatch(new RegExp(`${task.id}.*scripted`));
});
