import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { makeRepository } from '../support/repository.ts';
import { startScriptedModel, TOKENS_PER_REPLY } from '../support/scripted-model.ts';
import { startSluice } from '../support/sluice.ts';
import { askingRepository, settled } from '../support/suggesting.ts';

/** A later run gets its turns only if it resumes the conversation, which holds the earlier runs' tools. */
const IMPLEMENT = { shell: "echo 'module.exports = 41;' > answer.js; env" };
const SCRIPTS = [
  {
    when: 'Note it down',
    turns: [
      { error: 'bad_request' },
      { error: 'bad_request' },
      { shell: 'echo 42 > NOTES' },
      { text: 'Noted.' },
    ],
  },
  {
    when: 'A failing check',
    turns: [
      { error: 'bad_request' },
      { shell: "echo 'module.exports = 42;' > answer.js" },
      { text: 'Mended it.' },
    ],
  },
  { when: 'the answer', turns: [IMPLEMENT, { text: 'Added it.' }] },
];
const TEST = `if (require('fs').existsSync('answer.js')) require('assert').equal(require('./answer.js'), 42);`;

const keyAt = (maker, url) => ({ [`${maker}_API_KEY`]: 'made-up-key', [`${maker}_BASE_URL`]: url });
const VARIABLES = {
  claude: (url) => keyAt('ANTHROPIC', url),
  codex: (url) => keyAt('OPENAI', url),
  copilot: (url) => ({ ...keyAt('COPILOT_PROVIDER', url), COPILOT_MODEL: 'some-model' }),
};

async function start(agent, scripts) {
  const model = await startScriptedModel(scripts);
  onTestFinished(() => model.close());
  const sluice = await startSluice({
    config: { agents: {} },
    env: {
      PATH: `${process.env.PATH}:${join(import.meta.dirname, 'node_modules/.bin')}`,
      ...VARIABLES[agent](model.baseUrl[agent]),
    },
  });
  onTestFinished(() => sluice.stop());
  return { model, sluice };
}

test.each(Object.keys(VARIABLES))(
  '%s is found on the PATH, and resumes for a fix round and for a follow-up',
  async (agent) => {
    const { model, sluice } = await start(agent, SCRIPTS);
    const repo = makeRepository({
      'package.json': '{ "scripts": { "test": "node test.js" } }',
      'test.js': TEST,
    });

    const task = await sluice.json('run', 'Export the answer', '--repo', repo.path, '--yes');
    expect(task).toMatchObject({
      status: 'done',
      agent,
      reply: 'Mended it.',
      checks: [{ verdict: 'passed' }],
    });
    expect(repo.git('diff', '--name-only', 'main', task.branch)).toBe('answer.js');
    expect(task.agentRuns.map((run) => [run.step, run.tokens.output])).toEqual([
      ['implement', 2 * TOKENS_PER_REPLY.output],
      ['fix', 2 * TOKENS_PER_REPLY.output],
    ]);
    expect((await sluice.cli(['logs', task.id])).stdout).not.toContain(model.key);

    const followed = await sluice.json('follow-up', task.id, 'Note it down');
    expect(followed).toMatchObject({ waitingFor: 'approval', reply: 'Noted.' });
  },
);

test.each(['claude', 'codex'])(
  '%s hears a message once, stops at its budget, and goes on from there',
  async (agent) => {
    const [asked, steered] = [Promise.withResolvers(), Promise.withResolvers()];
    const untilSteered = () => {
      asked.resolve();
      return steered.promise;
    };
    const turns = [
      { shell: 'touch a', after: untilSteered },
      { shell: 'touch b' },
      { shell: 'touch c' },
      { shell: 'touch d' },
      { text: 'Done.' },
    ];
    const { model, sluice } = await start(agent, [{ turns }]);
    const repo = makeRepository({ 'README.md': 'Hello' });
    const threeCalls = 3 * Object.values(TOKENS_PER_REPLY).reduce((a, b) => a + b);

    const { id } = await sluice.json(
      'run',
      'Go',
      '--repo',
      repo.path,
      '--budget-tokens',
      String(threeCalls),
      '--detach',
    );
    await asked.promise;
    await sluice.json('steer', id, 'Use tabs');
    steered.resolve();
    expect(await sluice.json('wait', id)).toMatchObject({
      reason: 'budget.task',
      messages: [{ state: 'delivered' }],
    });
    expect(model.requests).toHaveLength(3);
    expect(JSON.stringify(model.requests[2].body).match(/Use tabs/g)).toHaveLength(1);

    const task = await sluice.json('budget', id, '--tokens', '100000');
    expect(task).toMatchObject({ waitingFor: 'approval', reply: 'Done.' });
    const [stopped, resumed] = task.agentRuns.map((run) => run.tokens.output);
    expect([stopped, stopped + resumed]).toEqual([3 * TOKENS_PER_REPLY.output, model.tokens.output]);
    expect(model.requests[3].toolResults).not.toEqual([]);
  },
);

test('claude suggests an answer with no tools and within the budget, and codex is not asked to', async () => {
  const scripts = [{ turns: [{ text: '{"answer": "Disk", "reason": "It lasts."}' }] }];
  const repo = askingRepository({ store: { label: 'Where?', type: 'choice', options: ['Disk', 'Memory'] } });
  const { model, sluice } = await start('claude', scripts);
  const options = ['--repo', repo.path, '--workflow', 'asks', '--budget-tokens', '100'];
  const { id } = await sluice.json('run', 'Cache it', ...options);

  const { suggestions, agentRuns } = await settled(sluice, id);
  expect([suggestions[0].advice.answer, agentRuns[0].tokens]).toEqual(['Disk', TOKENS_PER_REPLY]);
  expect(model.requests.map(({ body }) => body.tools ?? [])).toEqual([[]]);
  expect((await sluice.json('suggest', id, '--retry', 'store'))[0].note).toContain('a budget is spent');
  expect((await sluice.json('show', id)).status).toBe('waiting');

  const other = await start('codex', scripts);
  const asked = await other.sluice.json('run', 'Cache it', ...options);
  expect((await settled(other.sluice, asked.id)).suggestions[0].state).toBe('unavailable');
  expect(other.model.requests).toEqual([]);
});
