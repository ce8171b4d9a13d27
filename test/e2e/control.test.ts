import { afterAll, afterEach, expect, test } from 'vitest';
import { startDoorbell } from '../support/doorbell.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { scripted } from '../support/sluice.ts';

const door = await startDoorbell();
afterAll(() => door.close());
const sluice = await sharedSluice({ config: door.config });
afterEach(() => sluice.configure(door.config));

const PASSING = withChecks({ test: 'true' });
const listed = async (...options) => (await sluice.json('list', ...options)).map((task) => task.id);

test('retry runs a failed agent again from its checkpoint, without its edits', async () => {
  const repo = makeRepository({ ...PASSING, '.gitignore': 'junk\n' });
  const agent = (script) =>
    sluice.configure({ agents: { shell: { kind: 'command', command: ['sh', '-ec', script] } } });
  agent('echo line >> a.txt; touch junk; exit 1');
  const { id } = await sluice.json('run', 'Change it', '--repo', repo.path, '--yes');
  agent('test ! -e junk; echo line >> a.txt');
  expect(repo.file((await sluice.json('retry', id)).branch, 'a.txt')).toBe('line');
});

test('retry --from takes the worktree back, and on a delivered task adds to its branch', async () => {
  const repo = makeRepository(PASSING);
  const first = await sluice.run(repo, 'echo one >> a.txt');
  await sluice.json('reject', first.id, '--message', scripted('echo two >> a.txt'));
  const delivered = await sluice.json('approve', first.id);

  const again = await sluice.json('retry', first.id, '--from', 'implement');
  expect([again.status, again.tree]).toEqual(['waiting', first.tree]);
  const done = await sluice.json('approve', first.id);
  expect(repo.git('rev-list', `main..${done.branch}`)).toBe(`${done.commit}\n${delivered.commit}`);
  expect((await sluice.json('retry', first.id, '--from', 'nope')).error.next).toContain('implement');
});

test('a pause keeps the work so far, and a resume goes on from it', async () => {
  const repo = makeRepository(PASSING);
  const { id } = await sluice.run(
    repo,
    `if [ -e half ]; then touch whole; else touch half; ${door.ring}; fi`,
    '--yes',
    '--detach',
  );
  await door.rung();
  await sluice.json('pause', id);
  await sluice.reaches(id, (task) => task.change?.fileCount === 1);
  expect((await sluice.json('wait', id)).code).toBe(3);
  expect(repo.git('diff', '--name-only', 'main', (await sluice.json('resume', id)).branch)).toBe(
    'half\nwhole',
  );
});

test('a queued task says what it waits for, and all can be paused and resumed at once', async () => {
  sluice.configure({ ...door.config, capacity: 1 });
  const repo = makeRepository({});
  const start = () => sluice.run(repo, `touch a.txt; ${door.ring}`, '--detach');
  const first = await start();
  await door.rung();
  const second = await start();
  expect(await sluice.reaches(second.id, (task) => task.status === 'queued')).toMatchObject({
    reason: 'runner.busy',
  });

  const ids = [first.id, second.id].sort();
  expect((await sluice.json('pause', '--all')).changed.sort()).toEqual(ids);
  expect((await sluice.json('resume', '--all')).changed.sort()).toEqual(ids);
  for (const _ of ids) (await door.rung())();
  for (const id of ids) expect((await sluice.json('wait', id)).status).toBe('waiting');
});

test('a silent agent is stopped, and a failed fix round can be skipped', async () => {
  sluice.configure({ idleMinutes: 0.03 });
  const repo = makeRepository(withChecks({ test: 'test ! -e a.txt' }));
  const task = await sluice.run(repo, 'touch a.txt; if [ "$FIXING" ]; then exec sleep 600; fi');
  expect(task.reason).toBe('agent.silent');
  expect(await sluice.json('skip', task.id)).toMatchObject({
    status: 'waiting',
    checks: [{ verdict: 'regressed' }],
  });
});

test('a repeated create or approve has one effect', async () => {
  const repo = makeRepository(PASSING);
  await sluice.cli(['allow', repo.path]);
  const create = {
    body: { request: scripted('touch a.txt'), repo: repo.path },
    headers: { 'idempotency-key': 'once' },
  };
  const ids = await Promise.all(
    [1, 2, 3].map(async () => (await (await sluice.api('/api/tasks', create)).json()).id),
  );
  expect(new Set(ids).size).toBe(1);

  await sluice.json('wait', ids[0]);
  const approvals = await Promise.all([1, 2, 3].map(() => sluice.json('approve', ids[0])));
  expect(approvals.map((task) => [task.code, task.agentRuns.length])).toEqual(Array(3).fill([0, 1]));
  expect(repo.git('rev-list', '--all', '--count')).toBe('2');

  await sluice.json('delete', ids[0]);
  expect((await sluice.api('/api/tasks', create)).status).toBe(404);
});

test('an ended task can be archived and deleted, and its branch stays', async () => {
  const repo = makeRepository(PASSING);
  const { id } = await sluice.run(repo, 'touch a.txt');
  for (const command of ['archive', 'delete'])
    expect((await sluice.json(command, id)).error.code).toBe('task.wrong_state');
  const { branch } = await sluice.json('approve', id);

  await sluice.json('archive', id);
  expect([(await listed()).includes(id), await listed('--archived')]).toEqual([false, [id]]);
  await sluice.json('archive', id, '--undo');
  expect(await listed()).toContain(id);

  await sluice.json('delete', id);
  expect([(await sluice.json('show', id)).error.code, (await listed()).includes(id)]).toEqual([
    'task.not_found',
    false,
  ]);
  expect((await sluice.json('reindex')).changed).not.toContain(id);
  expect(repo.git('branch', '--list', branch)).toContain(branch);
});

test('work waits for memory, and then goes by a priority that can change while it waits', async () => {
  sluice.configure({ ...door.config, memoryGb: 5 });
  const repo = makeRepository(withChecks({}, { needs: { memoryGb: 3 } }));
  async function start(until, ...options) {
    const { id } = await sluice.run(repo, `touch a.txt; echo begun; ${door.ring}`, '--detach', ...options);
    await until(id);
    return id;
  }
  const queued = (id) => sluice.reaches(id, (task) => task.reason === 'runner.busy');
  const first = await start((id) => sluice.printed(id, 'begun'));
  const [low, normal, raised] = [
    await start(queued, '--priority', 'low'),
    await start(queued),
    await start(queued),
  ];
  expect((await sluice.json('priority', raised, 'high')).priority).toBe('high');

  for (const id of [first, raised, normal, low]) {
    await sluice.printed(id, 'begun');
    (await door.rung())();
  }
  expect((await sluice.json('priority', low, 'urgent')).error.code).toBe('request.invalid');
});
