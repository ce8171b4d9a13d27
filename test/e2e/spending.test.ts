import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { callingAgent } from '../support/calling-agent.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { startScriptedModel, TOKENS_PER_REPLY } from '../support/scripted-model.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { SHELL_AGENT, startSluice } from '../support/sluice.ts';

const model = await startScriptedModel([{ turns: [{ text: 'Done.' }] }]);
afterAll(() => model.close());
const env = { MODEL_KEY: model.key };
const sluice = await sharedSluice({ env });
const repo = makeRepository(withChecks({ test: 'true' }));
const run = (request, ...options) => sluice.json('run', request, '--repo', repo.path, '--yes', ...options);
const notices = (task) => task.notices.map(({ code }) => code);

/** At these rates, each call costs 23 cents. */
const prices = { dear: { input: 0, output: 10_000 } };
const PER_CALL = 110 + 23 + 700 + 50;

async function serve(answer) {
  const server = createServer((request, response) =>
    request.resume().on('end', () => answer(response, request)),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}` };
}

const replying = (body) => (response) =>
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(body));

test.each([
  ['claude-sonnet-4-5-20250929', 2 * (110 * 3 + 23 * 15 + 700 * 0.3 + 50 * 3.75) * 1e-6, 'library'],
  ['dear', 0.46, 'manual'],
  ['claude-sonnet-4-5-turbo', null, undefined],
])('the proxy counts tokens, and %s is priced by its exact id', async (asks, cost, source) => {
  sluice.configure({ prices, agents: { a: callingAgent(model, { asks }) } });
  const task = await run('calls=2');
  const [{ tokens, costUsd, price, model: served }] = task.agentRuns;
  expect(tokens).toEqual({ input: 220, output: 46, cacheRead: 1400, cacheWrite: 100 });
  expect([served, costUsd, price?.source]).toEqual([asks, cost && expect.closeTo(cost, 8), source]);
  expect(task.steps.find(({ name }) => name === 'implement').summary).toBe('Added a line.');
});

test('a task says when another model answered', async () => {
  const other = await serve(replying({ model: 'cheaper', usage: { input_tokens: 1, output_tokens: 1 } }));
  sluice.configure({ agents: { a: callingAgent(other) } });
  expect((await run('Go')).notices).toEqual([
    { code: 'model.other', message: 'a asked for claude-sonnet-4-5, and cheaper answered.' },
  ]);
});

test("a task's budget stops the agent at its next call, and keeps its work until it is raised", async () => {
  sluice.configure({ prices, agents: { a: callingAgent(model, { asks: 'dear' }) } });
  const task = await run('calls=5', '--budget', '$0.40');
  expect([task.code, task.reason, task.agentRuns[0].tokens.output]).toEqual([
    3,
    'budget.task',
    2 * TOKENS_PER_REPLY.output,
  ]);
  expect((await sluice.json('resume', task.id)).agentRuns).toHaveLength(1);
  expect(repo.file((await sluice.json('budget', task.id, '--usd', '9')).branch, 'work.txt')).toBe(
    'line\nline',
  );
});

test('a budget that cannot hold a run says so', async () => {
  sluice.configure({ agents: { shell: SHELL_AGENT, a: callingAgent(model, { asks: 'unknown' }) } });
  expect(notices(await sluice.run(repo, 'touch a', '--budget-tokens', '5'))).toEqual(['budget.unmetered']);
  expect(notices(await run('Go', '--agent', 'a', '--budget', '1'))).toEqual(['budget.unmetered']);
});

test("a day's budget holds parallel tasks together, also after a restart", async () => {
  const own = await startSluice({ env, config: { agents: { a: callingAgent(model) } } });
  onTestFinished(() => own.stop());
  await own.json('budget', '--day', '--tokens', String(5 * PER_CALL));
  const [before, start] = [model.requests.length, () => own.json('run', 'calls=50', '--repo', repo.path)];
  expect((await Promise.all([start(), start()])).map(({ reason }) => reason)).toEqual([
    'budget.day',
    'budget.day',
  ]);
  // Each task may have had one call on its way.
  expect(model.requests.length - before).toBeOneOf([5, 6]);

  await own.stop();
  expect(await start()).toMatchObject({ reason: 'budget.day', agentRuns: [] });
});

test('a usage limit pauses every task of that agent until it resets, and they go on by themselves', async () => {
  let [calls, isLimited] = [0, true];
  const limited = await serve((response) => {
    calls++;
    if (!isLimited) return replying({})(response);
    response.writeHead(429, { 'retry-after': '5' }).end('{"error":{"type":"usage_limit_reached"}}');
  });
  sluice.configure({ agents: { limited: callingAgent(limited) } });
  const first = await run('Go');
  const second = await (
    await sluice.api('/api/tasks', { body: { request: 'Go', repo: repo.path, yes: true } })
  ).json();
  const waiting = await sluice.reaches(second.id, (task) => task.status !== 'running');
  expect([first.code, first.reason, waiting.failure.until, calls]).toEqual([
    3,
    'agent.usage_limit',
    first.failure.until,
    1,
  ]);

  isLimited = false;
  for (const { id } of [first, second]) await sluice.reaches(id, (task) => task.status === 'done');
});

test('a usage limit in plain words moves to the fallback, and a test of the agent lifts it', async () => {
  const says = (words) => ({
    kind: 'command',
    command: ['sh', '-c', `echo half >> work.txt; echo "${words}"`],
  });
  const agents = { spent: says("You've hit your limit, resets in 3 hours"), spare: callingAgent(model) };
  sluice.configure({ agents, fallback: ['missing', 'spare'] });
  const task = await run('Go');
  expect([repo.file(task.branch, 'work.txt'), notices(task)]).toEqual(['half\nline', ['agent.fallback']]);
  expect((await run('Go')).agentRuns.map(({ agent }) => agent)).toEqual(['spare']);

  const problems = async () => (await sluice.json('agents')).agents.map(({ problem }) => problem?.code);
  expect(await problems()).toEqual(['agent.usage_limit', undefined]);
  sluice.configure({ agents: { ...agents, spent: callingAgent(model) } });
  expect(await sluice.json('agents', 'test', 'spent')).toEqual({ model: 'claude-sonnet-4-5' });
  expect(await problems()).toEqual([undefined, undefined]);
});

test("a model writes a step's summary only when that is turned on, at the step's cost", async () => {
  const scribe = {
    kind: 'command',
    command: ['sh', '-c', "grep -q 'It went well' && echo 'A line was added.'"],
  };
  sluice.configure({ summaries: 'scribe', agents: { a: callingAgent(model), scribe } });
  const task = await run('Go');
  expect(task.steps.find(({ name }) => name === 'implement').summary).toBe('A line was added.');
  expect(task.agentRuns.map(({ step, agent }) => `${step} ${agent}`)).toEqual([
    'implement a',
    'implement scribe',
  ]);
});

test('refreshed prices and exchange rates apply to new runs, and a stored cost stays', async () => {
  const provider = { id: 'p', name: 'P', api_pattern: 'none', model_match: { equals: 'fresh' } };
  const list = [
    { ...provider, models: [{ id: 'fresh', match: { equals: 'fresh' }, prices: { output_mtok: 100_000 } }] },
  ];
  const rates =
    "<Cube time='2027-01-04'><Cube currency='USD' rate='2'/><Cube currency='GBP' rate='0.5'/></Cube>";
  const source = await serve((response, { url }) =>
    response.end(url === '/rates' ? rates : JSON.stringify(list)),
  );
  sluice.configure({ currency: 'gbp', agents: { a: callingAgent(model, { asks: 'fresh' }) } });
  const old = await run('Go');

  const urls = { SLUICE_PRICES_URL: `${source.url}/prices`, SLUICE_RATES_URL: `${source.url}/rates` };
  expect(
    (await sluice.cli(['prices'], { env: { ...urls, SLUICE_PRICES_URL: urls.SLUICE_RATES_URL } })).code,
  ).toBe(2);
  await sluice.cli(['prices'], { env: urls });
  const task = await run('Go');
  expect(task.agentRuns[0]).toMatchObject({
    costUsd: expect.closeTo(2.3),
    exchange: { rate: 0.25, date: '2027-01-04' },
  });
  expect((await sluice.cli(['show', task.id])).stdout).toMatch(/1 agent run, £0\.5[78]/);
  expect((await sluice.json('show', old.id)).agentRuns[0].costUsd).toBeNull();
});

test("agents are added and removed without touching the owner's comments, and a missing key is named", async () => {
  const file = join(sluice.home, 'runner.yaml');
  writeFileSync(file, '\uFEFF# Mine\r\ncapacity: 3\r\n');
  await sluice.json(
    'agents',
    'add',
    'work',
    '--kind',
    'claude',
    '--path',
    process.execPath,
    '--api-key-env',
    'WORK_KEY',
  );
  await sluice.cli(['agents', 'add', 'mine', '--', 'sh', '-c', 'echo ready']);
  expect((await sluice.json('agents', 'add', 'odd', '--kind', 'nonsense')).error.code).toBe(
    'request.invalid',
  );
  expect((await sluice.cli(['agents', 'install', 'zai'])).stdout).toContain('sluice agents add zai');
  expect((await sluice.cli(['agents'])).stdout).toMatch(/✗ work.*WORK_KEY is not set.*✓ mine/s);
  expect((await sluice.cli(['agents', 'install', 'codex'])).stdout).toContain(
    'npm install --global @openai/codex',
  );
  await sluice.json('agents', 'remove', 'work');
  expect(readFileSync(file, 'utf8')).toMatch(/^\uFEFF?# Mine\s+capacity: 3\s+agents:\s+mine:/);
});
