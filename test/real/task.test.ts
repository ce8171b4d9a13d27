import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { makeRepository } from '../support/repository.ts';
import { startScriptedModel } from '../support/scripted-model.ts';
import { startSluice } from '../support/sluice.ts';

const SCRIPTS = [
  {
    when: 'A failing check',
    turns: [{ shell: "echo 'module.exports = 42;' > answer.js" }, { text: 'Mended it.' }],
  },
  {
    when: 'the answer',
    turns: [{ shell: "echo 'module.exports = 41;' > answer.js; env" }, { text: 'Added it.' }],
  },
];
const TEST = `if (require('fs').existsSync('answer.js')) require('assert').equal(require('./answer.js'), 42);`;

test.each([
  ['claude', 'ANTHROPIC'],
  ['codex', 'OPENAI'],
])('%s is found on the PATH, and takes a task through a fix round to a commit', async (agent, maker) => {
  const model = await startScriptedModel(SCRIPTS);
  onTestFinished(() => model.close());
  const sluice = await startSluice({
    config: { agents: {} },
    env: {
      PATH: `${process.env.PATH}:${join(import.meta.dirname, 'node_modules/.bin')}`,
      [`${maker}_API_KEY`]: model.key,
      [`${maker}_BASE_URL`]: model.baseUrl[agent],
    },
  });
  onTestFinished(() => sluice.stop());
  const repo = makeRepository({
    'package.json': '{ "scripts": { "test": "node test.js" } }',
    'test.js': TEST,
  });

  const task = await sluice.json('run', 'Export the answer', '--repo', repo.path, '--yes');
  expect(task).toMatchObject({ status: 'done', agent, reply: 'Mended it.', checks: [{ verdict: 'passed' }] });
  expect(repo.git('diff', '--name-only', 'main', task.branch)).toBe('answer.js');
  expect(task.agentRuns.map((run) => [run.step, run.tokens.output > 0])).toEqual([
    ['implement', true],
    ['fix', true],
  ]);
  expect((await sluice.cli(['logs', task.id])).stdout).not.toContain(model.key);
});
