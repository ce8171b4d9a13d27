import { expect, test } from 'vitest';
import { makeRepository, withChecks } from '../support/repository.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { scripted } from '../support/sluice.ts';

const sluice = await sharedSluice();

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

test('a fix round is given the new failures, and not the old ones', async () => {
  const repo = makeRepository({
    ...withChecks({ test: 'cat *.log; exit 1' }),
    'old.log': 'FAIL ancient trouble at line 3\n',
  });
  const task = await sluice.run(
    repo,
    `if [ "$FIXING" ]; then rm new.log; grep '^FAIL' /tmp/prompt > seen.txt; else echo FAIL fresh trouble > new.log; fi`,
    '--yes',
  );
  expect(task).toMatchObject({ status: 'waiting', checks: [{ verdict: 'pre-existing' }] });
  expect(repo.file((await sluice.json('approve', task.id)).branch, 'seen.txt')).toBe('FAIL fresh trouble');
});

test('after three fix rounds the failure goes to a person, and --yes does not approve it', async () => {
  const task = await sluice.run(makeRepository(NOT_BROKEN), 'echo broken >> a.txt', '--yes');
  expect(task).toMatchObject({ status: 'waiting', checks: [{ verdict: 'regressed' }], approval: null });
  expect(task.agentRuns.map((run) => run.step)).toEqual(['implement', 'fix', 'fix', 'fix']);
});

test('a fixer that changes nothing is not asked again', async () => {
  const task = await sluice.run(makeRepository(NOT_BROKEN), 'echo broken > a.txt');
  expect(task.agentRuns.map((run) => run.step)).toEqual(['implement', 'fix']);
});

test('--must-pass sends old failures to the fix loop', async () => {
  const repo = makeRepository({ ...NOT_BROKEN, 'old.txt': 'broken\n' });
  const script = 'if [ "$FIXING" ]; then rm old.txt; else echo hello > a.txt; fi';
  expect((await sluice.run(repo, script, '--yes')).checks[0].verdict).toBe('pre-existing');
  const survey = await (await sluice.api('/api/survey', { body: { repo: repo.path } })).json();
  expect(survey.checks).toMatchObject([{ name: 'test', failing: true }]);

  const task = await sluice.run(repo, script, '--yes', '--must-pass', 'test');
  expect(task).toMatchObject({ status: 'done', checks: [{ verdict: 'fixed' }], approval: { by: null } });
});

test('a check that does not block starts no fix round and does not hold --yes', async () => {
  const repo = makeRepository(
    withChecks({ test: 'true', lint: { run: 'test ! -e a.txt', blocking: false } }),
  );
  const task = await sluice.run(repo, 'touch a.txt', '--yes');
  expect(task).toMatchObject({ status: 'done', checks: [{ verdict: 'passed' }, { verdict: 'regressed' }] });
  expect(task.agentRuns).toHaveLength(1);
});

test('the baseline runs while the agent works, and only once for a base', async () => {
  const repo = makeRepository(withChecks({ test: 'echo checking' }));
  const first = await sluice.run(repo, 'exec sleep 600', '--detach');
  const during = await sluice.reaches(first.id, ({ steps }) => steps[1]?.status === 'done');
  expect(during.steps.slice(1)).toMatchObject([
    { name: 'baseline' },
    { name: 'implement', status: 'running' },
  ]);
  expect(await sluice.json('cancel', first.id)).toMatchObject({
    status: 'cancelled',
    reason: 'task.cancelled',
  });
  expect((await sluice.json('wait', first.id)).code).toBe(1);

  const second = await sluice.run(repo, 'touch a.txt');
  expect((await sluice.cli(['logs', second.id])).stdout.match(/^checking$/gm)).toHaveLength(1);
});

test('an agent that changes nothing fails the task', async () => {
  const task = await sluice.run(makeRepository(NOT_BROKEN), 'echo It was fine already.', '--yes');
  expect([task.code, task.status, task.reason]).toEqual([1, 'failed', 'agent.no_changes']);
});

test('an agent that exits non-zero is no success, whatever it changed', async () => {
  const repo = makeRepository(NOT_BROKEN);
  const task = await sluice.run(repo, 'touch a.txt; echo All done; exit 3', '--yes');
  expect([task.code, task.reason, repo.git('branch')]).toEqual([1, 'agent.failed', '* main']);
});

test('in a pipe, progress is plain lines, and the inbox puts what needs you first', async () => {
  const repo = makeRepository(NOT_BROKEN);
  const { stdout, stderr, code } = await sluice.cli(['run', '-', '--yes'], {
    cwd: repo.path,
    input: scripted('touch a.txt'),
  });
  expect(code).toBe(0);
  expect(stderr).toMatch(/✓ Implement .*1 file changed/);
  expect(stdout).toContain('Committed to sluice/');
  expect(stdout + stderr).not.toContain('\x1b');

  const statuses = (await sluice.json('list')).map((task) => task.status);
  expect(statuses.lastIndexOf('waiting')).toBe(statuses.findIndex((status) => status !== 'waiting') - 1);
  const paged = await sluice.cli(['list', '--limit', '2']);
  expect([paged.stdout.trim().split('\n').length, paged.stderr]).toEqual([
    2,
    expect.stringContaining('--limit'),
  ]);
});
