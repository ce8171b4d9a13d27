import { afterAll, expect, test } from 'vitest';
import { pairMachine } from '../support/paired-runner.ts';
import { invite, logIn, outcome } from '../support/people.ts';
import { makeRepository } from '../support/repository.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { scripted } from '../support/sluice.ts';
import { ACCESS } from './access-table.ts';

const sluice = await sharedSluice();
const mia = await invite(sluice, 'Mia', 'member');
const ada = await invite(sluice, 'Ada', 'approver');
const laptop = await logIn(sluice, mia, await pairMachine(sluice, 'laptop', {}, await logIn(sluice, mia)));
afterAll(() => laptop.stop());
await laptop.start();

const share = (...options) => sluice.json('runner', 'share', 'local', ...options);
const NEVER_REACH_A_RUNNER = ['seen', 'shares'];
const REVIEWING = ['answer', 'suggest', 'approve', 'reject', 'rule'];

test("after `login`, commands go to the remote control plane, and run on this machine's runner", async () => {
  const repo = makeRepository({});
  expect(await laptop.json('whoami')).toMatchObject({ url: sluice.url, name: 'Mia', role: 'member' });
  const task = await laptop.run(repo, 'echo working; touch a.txt');
  expect(task).toMatchObject({
    runner: laptop.id,
    waitingFor: 'approval',
    url: `${sluice.url}/tasks/${task.id}`,
  });
  expect((await laptop.cli(['logs', task.id])).stdout).toContain('working');
  expect((await laptop.json('agents')).agents).toMatchObject([{ name: 'shell' }]);
  expect(await laptop.json('checks', '--repo', repo.path)).toEqual([]);
  expect(await laptop.json('approve', task.id)).toMatchObject({ status: 'done', approval: { by: 'Mia' } });
  expect(() => laptop.record()).toThrow('ENOENT');
});

test('no route gives work to a runner that is not shared, whatever the role', async () => {
  const repo = makeRepository({});
  const task = await sluice.run(repo, 'touch a.txt');
  const place = { runner: 'local', repo: repo.path };
  const id = 'an-id-of-mine';
  const bodies = {
    answer: { form: task.form.id, answers: { decision: 'approve' } },
    suggest: { form: task.form.id, field: 'decision' },
    attachments: { attachments: [] },
    reject: { message: 'Again' },
    rule: { finding: 'F1', ruling: 'dismissed' },
    prioritize: { priority: 'high' },
    signal: { name: 'ready' },
    steer: { text: 'Again' },
    'follow-up': { text: 'Again' },
  };
  const actions = Object.keys(ACCESS).flatMap(
    (route) => route.match(/^POST \/api\/tasks\/:id\/([\w-]+)$/)?.[1] ?? [],
  );
  const requests = [
    ['POST', '/api/tasks', { ...place, request: 'Anything' }],
    ['POST', '/api/survey', place],
    ['POST', '/api/uploads', { runner: 'local', id, offset: 0, base64: '' }],
    ['POST', '/api/repositories', { runner: 'local', id, name: 'x', from: 'blank' }],
    ['GET', '/api/runners/local/agents'],
    ['POST', '/api/runners/local/agents/test', { id, agent: 'shell' }],
    ['DELETE', `/api/tasks/${task.id}`],
    ...actions
      .filter((action) => !NEVER_REACH_A_RUNNER.includes(action))
      .map((action) => ['POST', `/api/tasks/${task.id}/${action}`, bodies[action]]),
  ];

  await share('--others', 'nothing');
  for (const request of requests)
    expect(await outcome(mia.send(...request)), request[1]).toBe('runner.not_shared');
  for (const action of ['drain', 'undrain'])
    expect(await outcome(mia.send('POST', `/api/runners/local/${action}`))).toBe('runner.not_yours');
  expect(await outcome(mia.send('DELETE', '/api/runners/local'))).toBe('runner.not_yours');
  expect((await laptop.json('runner', 'share', 'local', '--with', 'Mia')).error.code).toBe(
    'runner.not_yours',
  );
  expect((await laptop.json('runner', 'list'))[0]).toMatchObject({
    usable: false,
    machine: { repositories: [] },
  });

  await share('--others', 'review');
  for (const request of requests.filter(([, path]) => !REVIEWING.includes(path.split('/').at(-1))))
    expect(await outcome(mia.send(...request)), request[1]).toBe('runner.not_shared');
  expect(await outcome(ada.send('POST', `/api/tasks/${task.id}/approve`, { tree: task.tree }))).toBe('ok');
});

test("a runner's owner names its users, and being the workspace's owner is not enough", async () => {
  const repo = makeRepository({});
  const task = await sluice.run(repo, 'touch a.txt');
  await laptop.cli(['allow', repo.path]);
  expect((await sluice.json('move', task.id, '--to', 'laptop')).error.code).toBe('runner.not_shared');
  const { refused } = await sluice.json('runner', 'drain', 'local');
  expect(refused.map(({ id }) => id)).toContain(task.id);
  await sluice.json('runner', 'undrain', 'local');

  await sluice.json('pause', task.id);
  expect((await laptop.json('resume', '--all')).changed).toEqual([]);
  expect(await share('--with', 'mia')).toEqual({ users: [mia.id], others: 'review' });
  expect((await laptop.json('resume', '--all')).changed).toEqual([task.id]);
  expect((await laptop.run(repo, 'touch a.txt', '--runner', 'local', '--remember')).error.code).toBe(
    'runner.not_yours',
  );
  await share('--without', 'mia');
  expect((await laptop.json('cancel', task.id)).error.code).toBe('runner.not_shared');
});

test('a repository can want an approver who did not ask for the change', async () => {
  const repo = makeRepository({
    '.sluice/config.yaml': 'requireOtherApprover: true\nchecks: { test: "true" }',
  });
  const task = await laptop.run(repo, 'touch a.txt', '--yes');
  expect(task).toMatchObject({ waitingFor: 'approval', warnings: [], barredApprovers: [mia.id] });
  expect((await laptop.json('approve', task.id)).error.code).toBe('approval.own');

  const drop = scripted('echo \'checks: { test: "true" }\' > .sluice/config.yaml');
  const reworked = await laptop.json('reject', task.id, '--message', drop);
  const approval = { form: reworked.form.id, answers: { decision: 'approve' } };
  expect(await outcome(mia.send('POST', `/api/tasks/${task.id}/answer`, approval))).toBe('approval.own');
  expect(await outcome(ada.send('POST', `/api/tasks/${task.id}/answer`, approval))).toBe('ok');
  expect(await laptop.json('wait', task.id)).toMatchObject({ status: 'done', approval: { by: 'Ada' } });
});

test('`logout` revokes the login, and commands go back to the local service', async () => {
  const devices = async () => (await mia.send('GET', '/api/tokens')).body.length;
  const before = await devices();
  await laptop.cli(['logout']);
  expect(await devices()).toBe(before - 1);
  expect((await laptop.json('list')).error.code).toBe('service.down');
  expect((await laptop.cli(['login', 'http://sluice.example.com'])).stderr).toContain('https://');
});
