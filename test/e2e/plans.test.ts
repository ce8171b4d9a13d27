import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { item, planningAgent, planOf, reply } from '../support/planning.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { numbersProject, testOfMean } from '../support/reviewing.ts';
import { scratch } from '../support/scratch.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { writes } from '../support/sluice.ts';

const sluice = await sharedSluice();

const cast = (parts) => sluice.configure({ agents: { cast: planningAgent(parts) } });
const project = () => makeRepository(withChecks({ test: 'true' }, { protected: ['vault'] }));
const run = (repo, ...options) => sluice.json('run', 'Add 42 things', '--repo', repo.path, ...options);
const steps = (task) => task.agentRuns.map(({ step }) => step);
const logOf = async (task) => (await sluice.cli(['logs', task.id])).stdout;
const fileOf = (text) => join(scratch({ 'given.yaml': text }), 'given.yaml');

test('standard plans, implements and reviews, and shows each criterion beside its evidence', async () => {
  const { path, content } = testOfMean('mean');
  const acceptance = [
    { text: 'Three numbers have their mean', check: 'test', test: `./${path}` },
    'It reads well',
  ];
  const question = { label: 'Round it?', type: 'confirm', default: false };
  cast({
    plan: {
      plan: { items: [item('a', { create: [], modify: ['mean.js'], acceptance })] },
      notes: ['It is ESM.'],
      questions: [question],
    },
    build: `${writes({ 'mean.js': 'export const mean = (list) => list.reduce((a, b) => a + b, 0) / list.length;', [path]: content })}
      echo '**ASSUMED:** no list is empty'; echo 'NOTE: it is ESM'`,
  });
  const task = await run(numbersProject(), '--workflow', 'standard', '--yes');

  expect([task.status, steps(task)]).toEqual(['done', ['plan', 'build', 'review']]);
  expect(task.plan.items[0].acceptance.map(({ proof }) => proof.verdict)).toEqual(['proven', 'unchecked']);
  expect(task.openQuestions).toEqual(['Round it? (Assumed: no)', 'Assumed: no list is empty']);
  const reviewersPrompt = (await logOf(task)).split('Review a change').at(-1);
  expect(reviewersPrompt.match(/it is ESM/gi)).toHaveLength(1);
});

test('a rejection after a review with no finding costs no fix round', async () => {
  cast({ fix: 'echo more >> a.txt' });
  const { id } = await run(project(), '--workflow', 'standard');
  const task = await sluice.json('reject', id, '--message', 'More.');
  expect(steps(task)).toEqual(['plan', 'build', 'review', 'rework', 'review']);
});

test('a plan with problems goes back twice, and then to a person, who edits it', async () => {
  cast({ plan: { plan: planOf(item('a', { modify: ['missing.js', 'vault/key'] })) } });
  const stuck = await run(project(), '--workflow', 'standard');
  expect([stuck.code, stuck.reason, steps(stuck)]).toEqual([3, 'plan.stuck', ['plan', 'plan', 'plan']]);
  expect(stuck.form.about).toBe('- line 9: missing.js does not exist\n- line 10: vault/key is protected');
  expect(await logOf(stuck)).toContain('## Problems that code found in it');

  const EDITOR = `sed -i -e 's/^decision:.*/decision: Edit/' -e '/modify:\\|missing.js\\|vault/d'`;
  const { stdout } = await sluice.cli(['answer', stuck.id, '--edit', '--json'], { env: { EDITOR } });
  const task = JSON.parse(stdout);
  expect([task.waitingFor, task.plan.items[0].modify, steps(task).slice(3)]).toEqual([
    'approval',
    [],
    ['build', 'review'],
  ]);
});

test('--plan-only stops at a plan that --from-plan takes, as a person saves it', async () => {
  cast({});
  const repo = project();
  const planned = await run(repo, '--plan-only');
  expect([planned.code, planned.form.title, planned.change]).toEqual([3, 'Go on with this plan?', null]);
  const { stdout } = await sluice.cli(['show', planned.id, '--plan']);

  const task = await run(
    repo,
    '--from-plan',
    fileOf(`\ufeff${stdout.replaceAll('\n', '\r\n')}`),
    '--no-review',
  );
  expect([task.waitingFor, steps(task)]).toEqual(['approval', ['build']]);

  const refused = await run(repo, '--from-plan', fileOf(stdout.replace('check: test', 'check: e2e')));
  expect([refused.code, refused.error.message]).toEqual([
    2,
    'The plan cannot be carried out: line 9: there is no check e2e, only test.',
  ]);
  expect((await run(repo, '--plan-only', '--workflow', 'quick')).error.message).toContain(
    'quick has no plan',
  );
});

test('a planned test that was not written holds the task', async () => {
  cast({ plan: { plan: planOf(item('a', { acceptance: [{ text: 'It works', test: 'a.test.js' }] })) } });
  const task = await run(project(), '--workflow', 'standard', '--yes', '--no-review');
  expect([task.waitingFor, task.warnings.map(({ code }) => code)]).toEqual([
    'approval',
    ['plan.tests_missing'],
  ]);
});

test('full, guided, stops at its questions, its spec, its plan and a question of the implementer', async () => {
  const questions = [
    {
      id: 'store',
      label: 'Where?',
      type: 'choice',
      options: ['Disk', 'Memory'],
      default: 'Disk',
      blocking: true,
    },
    {
      id: 'size',
      label: 'How many MB?',
      type: 'number',
      when: { field: 'store', is: 'Memory' },
      blocking: true,
    },
  ];
  cast({
    brainstorm: `if grep -q '^## Their answers' /tmp/prompt; then ${reply({ approach: 'As told.' })} else ${reply({ approach: '', questions })} fi`,
    critique: `if grep -q '^## The spec' /tmp/prompt; then ${reply({ issues: [] })} else ${reply({ issues: ['No limit is given.'] })} fi`,
    build: `if grep -q '^3. Blue' /tmp/prompt; then echo blue >> a.txt; else echo begun > a.txt; echo 'QUESTION: Which colour?'; fi`,
  });
  const repo = project();
  const asked = await run(repo, '--workflow', 'full');
  const answer = (...words) => sluice.json('answer', asked.id, ...words);
  expect(asked.form.fields.map(({ id }) => id)).toEqual(['store', 'size']);

  const misread = await answer('--answers', fileOf('store: memory\nsize: lots\n'));
  expect(misread.error.message).toMatch(/given.yaml, line 2: size cannot be "lots"/);
  const lost = await sluice.cli(['answer', asked.id, '--edit'], {
    env: { EDITOR: `sed -i 's/^store:.*/store: Tape/'` },
  });
  expect(readFileSync(/What you wrote is in (.*)\.\n/.exec(lost.stderr)[1], 'utf8')).toContain('store: Tape');

  expect((await answer('--answers', fileOf('{"store": "Memory", "size": 64}'))).form.about).toContain(
    'Files are added.',
  );
  expect((await answer('decision=edit', 'text=Keep it small.')).form.title).toBe('Go on with this plan?');
  expect((await answer('decision=accept')).form.fields[0].label).toBe('Which colour?');
  await answer('q1=Blue');
  const task = await sluice.json('approve', asked.id);

  expect(repo.file(task.branch, 'a.txt')).toBe('begun\nblue');
  expect(steps(task).join(' ')).toBe(
    'brainstorm brainstorm spec review-spec spec review-spec plan build build review',
  );
  expect(await logOf(task)).toMatch(/## Their answers\s+1\. Memory\s+2\. 64\s+## The spec\s+Keep it small\./);
});
