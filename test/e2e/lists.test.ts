import * as fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { filterQuery, meets } from '../../core/protocol/task-filter.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { SHELL_AGENT, scripted } from '../support/sluice.ts';

const sluice = await sharedSluice({ config: { agents: { shell: SHELL_AGENT, other: SHELL_AGENT } } });
const [shop, blog] = ['shop', 'blog'].map((name) => makeRepository(withChecks({ test: 'true' }), { name }));
const get = async (path) => (await sluice.api(path)).json();
const titles = async (...args) => (await sluice.json('list', ...args)).map(({ title }) => title).sort();

beforeAll(async () => {
  const start = (title, script, repo, ...options) =>
    sluice.json('run', scripted(script, title), '--repo', repo.path, ...options);
  await Promise.all([
    start('Fix the ÉCLAIR price', 'touch a', shop),
    start('Take 50% off_peak', 'touch a', shop, '--yes', '--agent', 'other'),
    start('修复登录问题', 'true', blog),
    start('Fix the old feed', 'true', blog).then(({ id }) => sluice.json('archive', id)),
  ]);
});

test('`sluice list` searches and filters', async () => {
  expect(await titles('éclair', 'FIX')).toEqual(['Fix the ÉCLAIR price']);
  expect(await titles('%')).toEqual(['Take 50% off_peak']);
  expect(await titles('fix', '--archived')).toEqual(['Fix the old feed']);
  expect(await titles('--status', 'waiting,failed', '--runner', 'local')).toEqual([
    'Fix the ÉCLAIR price',
    '修复登录问题',
  ]);
  expect(await titles('--repo', `${shop.path}/.sluice`, '--agent', 'other')).toEqual(['Take 50% off_peak']);
  expect((await sluice.cli(['list', "'; DROP TABLE tasks; --"])).stderr).toBe('No task matches.\n');
  expect((await sluice.json('list', '--status', 'asleep')).error.code).toBe('request.invalid');
  expect((await sluice.json('list', 'x'.repeat(201))).error.code).toBe('request.invalid');
});

test('the database and the page agree on what meets a filter, page after page', async () => {
  const { tasks } = await get('/api/tasks');
  const words = fc.subarray(['fix', 'É', '_', '登录', 'SHOP', 'sluice/', '"', tasks[0].id], { maxLength: 2 });
  const filters = fc.record(
    {
      q: words.map((some) => some.join(' ')),
      status: fc.subarray(['waiting', 'running', 'done', 'failed'], { minLength: 1 }),
      repo: fc.constantFrom(shop.path, blog.path),
      agent: fc.constantFrom('shell', 'other'),
    },
    { requiredKeys: [] },
  );
  const property = fc.asyncProperty(filters, async (filter) => {
    const listed = [];
    for (let next = ''; next !== null; ) {
      const page = await get(`/api/tasks?limit=1&cursor=${next}&${filterQuery(filter)}`);
      listed.push(...page.tasks);
      next = page.next;
    }
    expect(listed).toEqual(tasks.filter((task) => meets(task, filter)));
  });
  await fc.assert(property, { numRuns: 60, seed: 7 });
});

test('each repository counts its tasks, without the archived', async () => {
  expect((await get('/api/repositories')).toSorted((a, b) => a.tasks - b.tasks)).toMatchObject([
    { repo: blog.path, tasks: 1, needsYou: 0, active: 0 },
    { repo: shop.path, tasks: 2, needsYou: 1, active: 0 },
  ]);
});

test('a template replaces its namesake, cannot approve by itself, and can be deleted', async () => {
  const save = (body) => sluice.api('/api/templates', { body });
  const { id } = await (await save({ name: 'Bump', request: 'First', agent: 'other' })).json();
  await save({ name: ' Bump ', request: 'Second' });
  expect((await save({ name: 'Sly', request: 'Go', yes: true })).status).toBe(400);
  expect(await get('/api/templates')).toEqual([{ id, name: 'Bump', request: 'Second' }]);
  await sluice.api(`/api/templates/${id}`, { method: 'DELETE' });
  expect(await get('/api/templates')).toEqual([]);
});
