import { expect, test } from 'vitest';
import { makeRepository, withChecks } from '../support/repository.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { SHELL_AGENT, scripted } from '../support/sluice.ts';

const expert = { kind: 'command', command: ['sh', '-c', 'rm fault; cat > prompt'] };
const sluice = await sharedSluice({ config: { agents: { shell: SHELL_AGENT, expert } } });

/** A task whose change fails with the text of the file `fault`, and whose fix rounds run `fixing`. */
function breaking(fixing) {
  const repo = makeRepository(
    withChecks({ test: 'if test -e fault; then echo "error: $(cat fault)"; exit 1; fi' }),
  );
  const script = `if [ "$FIXING" ]; then ${fixing}; else touch work; echo first > fault; fi`;
  return sluice.run(repo, script, '--yes').then((task) => Object.assign(task, { repo }));
}

const fixRounds = (task) => task.agentRuns.filter(({ step }) => step === 'fix').length;

test.each([
  ['fix.same_errors_twice', 'echo more >> work', 1],
  [
    'fix.tree_seen_before',
    'if grep first fault; then echo second; else echo first; fi | tail -n 1 > f; mv f fault',
    2,
  ],
  ['fix.round_limit', 'echo "$(cat fault) again" > fault', 3],
])('%s opens an escalation', async (reason, fixing, rounds) => {
  const task = await breaking(fixing);
  expect([task.code, task.waitingFor, task.reason, fixRounds(task)]).toEqual([
    3,
    'escalation',
    reason,
    rounds,
  ]);
});

test('more rounds are all spent, and then an accepted risk reaches the gate but is not approved', async () => {
  const { id } = await breaking('echo more >> work');
  const more = await sluice.json('answer', id, 'decision=more');
  expect([more.reason, fixRounds(more)]).toEqual(['fix.round_limit', 4]);
  expect((await sluice.json('approve', id)).error.code).toBe('task.wrong_state');

  const accepted = await sluice.json('answer', id, 'decision=accept');
  expect([accepted.waitingFor, accepted.checks[0].verdict]).toEqual(['approval', 'regressed']);
  expect((await sluice.json('answer', id, 'decision=approve')).error.code).toBe('form.invalid');
});

test('guidance reaches the fixer as the words of a person', async () => {
  const { id, form } = await breaking('true');
  const input = `\uFEFF${JSON.stringify({ decision: 'guide', message: scripted('rm fault') })}`;
  const { stdout } = await sluice.cli(['answer', id, '--form', form.id, '--answers', '-', '--json'], {
    input,
  });
  expect(JSON.parse(stdout)).toMatchObject({ waitingFor: 'approval', checks: [{ verdict: 'passed' }] });
});

test('another agent takes over, and is told what was tried', async () => {
  const { id, repo } = await breaking('echo I raised the timeout');
  expect((await sluice.cli(['show', id])).stdout).toMatch(/agent, with decision=agent.*\n +expert/);
  const task = await sluice.json('answer', id, 'decision=agent', 'agent=expert');
  expect(task.agentRuns.map(({ agent }) => agent)).toEqual(['shell', 'shell', 'expert']);
  const prompt = repo.file((await sluice.json('approve', id)).branch, 'prompt');
  expect(prompt).toMatch(/error: first.*Round 1: I raised the timeout\nFailing after it: test/s);
});

test('stop cancels the task, and a retry asks again', async () => {
  const { id } = await breaking('true');
  expect((await sluice.json('answer', id, 'decision=guide')).error.message).toContain('the message is empty');
  expect((await sluice.json('answer', id, 'decision=stop')).status).toBe('cancelled');
  expect((await sluice.json('retry', id)).waitingFor).toBe('escalation');
});
