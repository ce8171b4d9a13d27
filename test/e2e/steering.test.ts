import { afterAll, afterEach, expect, test } from 'vitest';
import { startDoorbell } from '../support/doorbell.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { SHELL_AGENT, scripted } from '../support/sluice.ts';

const door = await startDoorbell();
afterAll(() => door.close());
const sluice = await sharedSluice({ config: door.config });
afterEach(() => sluice.configure(door.config));

const project = (test = 'true') => makeRepository(withChecks({ test }));
const states = (task) => task.messages.map(({ state }) => state);
const COUNT_MESSAGES = "grep -c '^Use tabs' /tmp/prompt >> heard || true";

test('a message that is sent before the agent has started is delivered once', async () => {
  sluice.configure({ ...door.config, capacity: 1 });
  const repo = project();
  const blocker = await sluice.run(repo, `touch a; ${door.ring}`, '--detach');
  const letIn = await door.rung();
  const { id } = await sluice.run(repo, COUNT_MESSAGES, '--yes', '--detach');
  await sluice.reaches(id, (task) => task.reason === 'runner.busy');
  expect(states(await sluice.json('steer', id, 'Use tabs'))).toEqual(['queued']);
  letIn();

  const task = await sluice.json('wait', id);
  expect([repo.file(task.branch, 'heard'), states(task)]).toEqual(['1', ['delivered']]);
  await sluice.json('cancel', blocker.id);
});

test.each([
  ['waits for the run to end', [], '0\nfinished\n1\nfinished'],
  ['can interrupt', ['--interrupt'], '0\n1\nfinished'],
])('for an agent that takes none while it runs, a message %s', async (_, options, heard) => {
  const repo = project();
  const script = `${COUNT_MESSAGES}; grep -q '^## Message' /tmp/prompt || ${door.ring}; echo finished >> heard`;
  const { id } = await sluice.run(repo, script, '--yes', '--detach');
  const letIn = await door.rung();
  await sluice.json('steer', id, 'Use tabs', ...options);
  if (options.length === 0) letIn();
  const task = await sluice.json('wait', id);
  expect([repo.file(task.branch, 'heard'), states(task)]).toEqual([heard, ['delivered']]);
});

test('a message that no agent got holds the task, and reaches the rework', async () => {
  const repo = makeRepository(
    withChecks({ test: 'true' }, { setup: `if test -e a -a ! -e heard; then ${door.ring}; fi` }),
  );
  const { id } = await sluice.run(repo, 'touch a', '--yes', '--detach');
  const letIn = await door.rung();
  await sluice.json('steer', id, 'Use tabs');
  letIn();
  const held = await sluice.json('wait', id);
  expect([states(held), held.warnings[0].code]).toEqual([['not delivered'], 'steer.undelivered']);
  expect((await sluice.json('steer', id, 'More')).error.code).toBe('steer.at_gate');
  expect(await sluice.json('reject', id, '-m', scripted(COUNT_MESSAGES))).toMatchObject({ warnings: [] });
});

test('a finished task takes a follow-up, as a second commit that needs its own approval', async () => {
  const repo = project();
  const first = await sluice.run(repo, 'echo one > a', '--yes');
  expect((await sluice.json('follow-up', first.id, ' ')).error.code).toBe('request.empty');
  const asked = await sluice.json('follow-up', first.id, scripted('echo two >> a', 'Add a second line'));
  expect(asked.waitingFor).toBe('approval');
  const { branch } = await sluice.json('approve', first.id);
  expect([repo.file(branch, 'a'), repo.git('log', '--format=%s', branch)]).toEqual([
    'one\ntwo',
    'Add a second line\nMake a change\nStart',
  ]);
  expect((await sluice.json('merge', first.id)).merged).toBe(true);
});

test("picks hold for a step, a role or a task, and outlast it only when remembered; the owner's rules reach all", async () => {
  const reviewer = {
    kind: 'command',
    command: ['sh', '-c', `grep -q 'Never use var' && echo '{"claims":[]}'`],
  };
  sluice.configure({ rules: 'Never use var.', agents: { shell: SHELL_AGENT, other: SHELL_AGENT, reviewer } });
  const repo = project();
  const agents = async (...options) => {
    const task = await sluice.run(repo, "grep 'Never use var' /tmp/prompt > a", '--yes', ...options);
    return task.error?.message ?? [task.status, ...task.agentRuns.map(({ agent }) => agent)].join(' ');
  };
  expect(
    await agents('--review', '--for', 'review=reviewer', '--for', 'write=shell', '--for', 'implement=other'),
  ).toBe('done other reviewer');
  expect(await agents()).toBe('done shell');
  expect(await agents('--agent', 'other', '--remember')).toBe('done other');
  expect(await agents()).toBe('done other');
  expect(await agents('--for', 'nothing=other')).toContain(
    'a pick is for one of all, write, review, implement',
  );
  expect(await agents('--for', 'fix=nobody')).toContain('no agent called nobody');
});
