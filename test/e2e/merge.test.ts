import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeRepository, withChecks } from '../support/repository.ts';
import { sharedSluice } from '../support/shared-sluice.ts';

const sluice = await sharedSluice();

async function delivered(script = 'echo task > a.txt') {
  const repo = makeRepository(withChecks({ test: 'ls *.txt || true' }));
  return { repo, task: await sluice.run(repo, script, '--yes') };
}

test('it fast-forwards a checked-out base and keeps unrelated edits; a second merge changes nothing', async () => {
  const { repo, task } = await delivered();
  repo.write({ 'README.md': 'mine\n' });
  for (const _ of [1, 2]) {
    const merged = await sluice.json('merge', task.id);
    expect([merged.code, merged.merged, repo.git('rev-parse', 'main')]).toEqual([0, true, task.commit]);
  }
  expect(repo.git('status', '--porcelain')).toBe(' M README.md');
});

test('it moves a base that is not checked out without touching the checkout', async () => {
  const { repo, task } = await delivered();
  repo.git('switch', '-qc', 'elsewhere');
  await sluice.json('merge', task.id);
  expect([repo.git('rev-parse', 'main'), repo.git('status', '--porcelain', '--branch')]).toEqual([
    task.commit,
    '## elsewhere',
  ]);
});

test.each([
  ['an untracked file', 'a.txt', {}],
  ['an ignored file', 'a.txt', { '.git/info/exclude': 'a.txt\n' }],
  ['an edit', 'README.md', {}],
])('it refuses to overwrite %s, and the task stays done', async (_, path, more) => {
  const { repo, task } = await delivered('echo task > a.txt; echo task > README.md');
  repo.git('config', 'merge.autoStash', 'true');
  repo.write({ [path]: 'precious\n', ...more });

  const refused = await sluice.json('merge', task.id);
  expect(refused).toMatchObject({ status: 'done', merged: false, refusal: { code: 'merge.local_changes' } });
  expect([refused.code, readFileSync(join(repo.path, path), 'utf8')]).toEqual([2, 'precious\n']);
  expect(repo.git('rev-parse', 'main')).toBe(task.base.commit);
});

test('a base that moved is merged aside, and that tree is checked and approved before it lands', async () => {
  const { repo, task } = await delivered();
  const moved = repo.commit({ 'b.txt': 'theirs\n', ...withChecks({ both: 'cat b.txt && test -e a.txt' }) });

  const waiting = await sluice.json('merge', task.id);
  expect(waiting).toMatchObject({
    waitingFor: 'approval',
    approval: null,
    checks: [{ name: 'both', verdict: 'fixed' }],
  });
  expect([waiting.code, repo.git('rev-parse', 'main')]).toEqual([3, moved]);
  expect((await sluice.json('approve', task.id, '--tree', task.tree)).error.code).toBe('approval.stale');

  const done = await sluice.json('approve', task.id);
  expect(done).toMatchObject({ status: 'done', merged: true });
  expect(repo.git('log', '-1', '--format=%H %T %P', 'main')).toBe(
    `${done.commit} ${waiting.tree} ${moved} ${task.commit}`,
  );
});

test('cancelling such a merge leaves the task as it was delivered', async () => {
  const { repo, task } = await delivered();
  repo.commit({ 'b.txt': 'theirs\n' });
  await sluice.json('merge', task.id);
  expect(await sluice.json('cancel', task.id)).toMatchObject({
    status: 'done',
    tree: task.tree,
    commit: task.commit,
  });
});

test('a base that was wound back does not get its dropped commit again unseen', async () => {
  const repo = makeRepository(withChecks({ test: 'true' }));
  repo.commit({ 'dropped.txt': 'x\n' });
  const task = await sluice.run(repo, 'touch a.txt', '--yes');
  repo.git('reset', '-q', '--hard', 'HEAD~');
  const waiting = await sluice.json('merge', task.id);
  expect(waiting.notices).toMatchObject([{ code: 'base.rewritten' }]);
  expect([waiting.status, ...waiting.change.files.map((file) => file.path)]).toEqual([
    'waiting',
    'a.txt',
    'dropped.txt',
  ]);
});

async function inConflict(resolution) {
  const repo = makeRepository(withChecks({ test: 'test -f a.txt' }));
  const script = `if grep -q '^## Files in conflict' /tmp/prompt; then ${resolution}; else echo ours > a.txt; fi`;
  const task = await sluice.run(repo, script, '--yes');
  return { repo, task, moved: repo.commit({ 'a.txt': 'theirs\n' }) };
}

test('an agent resolves a conflict with the base, and the result is checked and approved anew', async () => {
  const { repo, task, moved } = await inConflict("sed -i '/^[<=>]\\{7\\}/d' a.txt");
  const merged = await sluice.json('merge', task.id);
  expect([merged.waitingFor, merged.approval, merged.checks[0].verdict]).toEqual([
    'approval',
    null,
    'passed',
  ]);
  expect(repo.git('rev-parse', 'main')).toBe(moved);
  expect((await sluice.json('approve', task.id)).merged).toBe(true);
  expect(repo.file('main', 'a.txt')).toBe('theirs\nours');
});

test('a conflict that is not resolved names its files and changes nothing', async () => {
  const { repo, task, moved } = await inConflict('true');
  const refused = await sluice.json('merge', task.id);
  expect(refused.refusal).toMatchObject({
    code: 'conflict.unresolved',
    message: expect.stringContaining('a.txt'),
  });
  expect([
    refused.code,
    refused.tree,
    repo.git('rev-parse', 'main'),
    repo.git('status', '--porcelain'),
  ]).toEqual([2, task.tree, moved, '']);
});

test('a task that is not approved cannot be merged', async () => {
  const task = await sluice.run(makeRepository({}), 'touch a.txt');
  expect((await sluice.json('merge', task.id)).error.code).toBe('task.wrong_state');
});
