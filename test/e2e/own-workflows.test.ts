import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeRepository, withChecks } from '../support/repository.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { scripted } from '../support/sluice.ts';

const sluice = await sharedSluice();

const EXAMPLES = join(import.meta.dirname, '../../docs/examples');
const LAND = '  - use: checks\n  - use: approve\n  - use: commit\n';

const withWorkflow = (yaml, files = {}) =>
  makeRepository({ ...withChecks({ test: 'true' }), '.sluice/workflows/own.yaml': yaml, ...files });
const run = (repo, request, ...options) =>
  sluice.json('run', request, '--repo', repo.path, '--workflow', 'own', ...options);
const agent = (script) => `agent: ${JSON.stringify(scripted(script, 'Do'))}`;

test('a value reaches a command as data, and the file comes from the base commit', async () => {
  const request = `It's $(touch pwned) \`touch pwned\`; * "x"`;
  const repo = withWorkflow(
    `steps:\n  - ${agent('echo entry > CHANGES')}\n  - run: printf '%s\\n' {{request}} "<{{request}}>" '[{{request}}]' > out\n${LAND}`,
  );
  repo.write({ '.sluice/workflows/own.yaml': 'steps: [{ run: touch uncommitted }]' });
  const task = await run(repo, request, '--yes');
  expect([task.status, task.change.files.map(({ path }) => path)]).toEqual(['done', ['CHANGES', 'out']]);
  expect(repo.file(task.branch, 'out')).toBe(`${request}\n<${request}>\n[${request}]`);
});

test('every kind of step works, with typed replies, forms and signals', async () => {
  const repo = withWorkflow(`steps:
  - id: survey
    ${agent(`echo '{"kind": "bug", "names": ["x", "y"]}'`)}
    reply: { type: object, properties: { kind: { enum: [bug, feature] }, names: { type: array } }, required: [kind, names] }
  - if: { survey.kind: feature }
    run: touch feature
    else:
      - for: survey.names
        steps: [{ run: 'touch {{item}}' }]
  - repeat: [{ id: count, run: 'echo . >> dots; test $(wc -l < dots) = 2', allowFailure: true }]
    until: { count.ok: true }
  - parallel: [{ run: touch left }, { run: echo said, id: right }, { wait: { minutes: 0.001 } }]
  - id: ask
    ask: { loud: { label: Loud?, type: confirm }, where: { label: Where?, type: path, default: a.txt, when: { field: loud, is: true } } }
  - { id: go, wait: { signal: deployed } }
  - if: { ask.loud: true }
    run: echo {{go}} {{right.output}} > {{ask.where}}
  - ${agent('cp /tmp/prompt prompt # {{ask.where}} {{survey.kind}}')}
${LAND}`);
  const asked = await run(repo, 'Sort it out');
  expect((await sluice.json('answer', asked.id, 'loud=yes', 'where=../a')).error.message).toContain(
    'must be a path in the repository',
  );
  await sluice.json('answer', asked.id, 'loud=yes', '--detach');
  expect((await sluice.json('signal', asked.id, 'other')).code).toBe(2);
  await sluice.json('signal', asked.id, 'deployed', 'v2');
  const task = await sluice.json('approve', asked.id);

  expect(task.change.files.map(({ path }) => path)).toEqual(['a.txt', 'dots', 'left', 'prompt', 'x', 'y']);
  expect(['a.txt', 'dots'].map((name) => repo.file(task.branch, name))).toEqual(['v2 said', '.\n.']);
  expect(repo.file(task.branch, 'prompt')).toMatch(
    /## survey.kind\s+<data-\w+>\nbug\n[\s\S]*# a.txt \[see "survey.kind" above\]/,
  );
});

test('a command that fails ends the task with its output, and hidden files are out of its sight', async () => {
  const task = await run(
    withWorkflow('steps: [{ run: cat .env, title: Peek }]', { '.env': 'SECRET=1' }),
    'Look',
  );
  expect([task.code, task.failure.message]).toEqual([1, 'The step "Peek" failed.']);
  expect(task.failure.detail).toContain('.env: No such file');
});

test('a broken or unknown workflow is refused before a task exists', async () => {
  const repo = withWorkflow('steps:\n  - run: make\n  - use: commit\n');
  const message =
    '.sluice/workflows/own.yaml, line 3: steps.1.use: commit needs `use: checks` and `use: approve` after the last step that edits.';
  expect((await run(repo, 'Go')).error.message).toBe(message);
  const checked = await sluice.cli(['workflow', 'check'], { cwd: repo.path });
  expect([checked.code, checked.stdout]).toEqual([2, `✗ ${message}\n`]);
  expect((await run(repo, 'Go', '--workflow', 'other')).error.code).toBe('workflow.unknown');
});

test('the examples are sound, and the published schema is current', async () => {
  const files = readdirSync(EXAMPLES).map((name) => [
    `.sluice/workflows/${name}`,
    readFileSync(join(EXAMPLES, name), 'utf8'),
  ]);
  const cwd = makeRepository(Object.fromEntries(files)).path;
  expect((await sluice.cli(['workflow', 'check'], { cwd })).stdout.match(/^✓/gm)).toHaveLength(3);
  expect((await sluice.cli(['workflow', 'show', 'bugfix'], { cwd })).stdout).toContain(
    '  repeat, at most 2 times, until tests.ok is false:\n    agent,',
  );
  expect(await sluice.json('workflow', 'schema')).toEqual(
    JSON.parse(readFileSync(join(EXAMPLES, '../workflow.schema.json'), 'utf8')),
  );
});

test('a task waits for another and starts from its branch, or fails if that leaves none', async () => {
  const repo = makeRepository(withChecks({ test: 'true' }));
  const [first, doomed] = [await sluice.run(repo, 'echo one > a.txt'), await sluice.run(repo, 'touch b.txt')];
  const after = (leader) => sluice.run(repo, 'echo two >> a.txt', '--after', leader.id, '--yes', '--detach');
  const [second, orphan] = [await after(first), await after(doomed)];
  expect([second.status, second.reason, second.steps]).toEqual(['queued', 'task.after', []]);

  const { commit } = await sluice.json('approve', first.id);
  for (const task of [second, await after(first)]) {
    const { branch } = await sluice.json('wait', task.id);
    expect([repo.file(branch, 'a.txt'), repo.git('rev-parse', `${branch}^`)]).toEqual(['one\ntwo', commit]);
  }
  await sluice.json('cancel', doomed.id);
  await sluice.json('delete', doomed.id);
  expect((await sluice.json('wait', orphan.id)).reason).toBe('task.after_nothing');
});
