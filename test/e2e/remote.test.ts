import { once } from 'node:events';
import { renameSync } from 'node:fs';
import { createServer } from 'node:http';
import { join, relative } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { isAddress } from '../../runner/git/locate.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { scratch } from '../support/scratch.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { makeSluice } from '../support/sluice.ts';

const sluice = await sharedSluice();
const origin = () => makeRepository(withChecks({ test: 'true' }), { branch: 'trunk' });
const addressOf = (repo) => ({ path: `file://${repo.path}` });

test('a remote base is fetched before each task, and its branch leaves only when it is pushed', async () => {
  const remote = origin();
  const first = await sluice.run(addressOf(remote), 'touch a.txt', '--yes');
  expect([first.status, first.base.name, remote.git('branch')]).toEqual(['done', 'trunk', '* trunk']);

  const moved = remote.commit({ 'new.txt': 'x\n' });
  expect((await sluice.run(addressOf(remote), 'cp new.txt b.txt')).base.commit).toBe(moved);

  expect((await sluice.json('merge', first.id)).refusal.code).toBe('merge.no_branch');
  expect(await sluice.json('push', first.id)).toMatchObject({
    status: 'done',
    pushedTo: addressOf(remote).path,
  });
  expect(remote.git('rev-parse', first.branch)).toBe(first.commit);
});

test('a fetch that fails refuses the task, instead of starting from an old base', async () => {
  const remote = origin();
  await sluice.run(addressOf(remote), 'touch a.txt');
  renameSync(remote.path, `${remote.path}-gone`);
  expect((await sluice.run(addressOf(remote), 'touch a.txt')).error.code).toBe('repo.fetch_failed');
});

test('a server that wants a password gets a refusal at once, and no prompt', async () => {
  const server = createServer((_, response) =>
    response.writeHead(401, { 'www-authenticate': 'Basic' }).end(),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  const path = `http://127.0.0.1:${server.address().port}/a.git`;
  expect((await sluice.run({ path }, 'true')).error.code).toBe('repo.fetch_failed');
  expect(await sluice.json('allow')).not.toContain(path);
});

test('the control plane cannot name an address that the owner has not allowed', async () => {
  const response = await sluice.api('/api/tasks', { body: { request: 'x', repo: addressOf(origin()).path } });
  expect((await response.json()).error.code).toBe('repo.not_allowed');
});

test("a local task is pushed to origin, but not before approval and never over another's commit", async () => {
  const remote = origin();
  const path = join(scratch(), 'clone');
  remote.git('clone', '-q', remote.path, path);
  const { id } = await sluice.run({ path }, 'touch a.txt');
  expect((await sluice.json('push', id)).error.code).toBe('task.wrong_state');

  const { branch, commit } = await sluice.json('approve', id);
  remote.git('branch', branch, remote.commit({ 'theirs.txt': 'x\n' }));
  const refused = await sluice.json('push', id);
  expect([refused.code, refused.status, refused.refusal.code]).toEqual([2, 'done', 'push.failed']);

  remote.git('branch', '-D', branch);
  await sluice.json('push', id);
  expect(remote.git('rev-parse', branch)).toBe(commit);
});

test('a branch that is not pushed yet survives a backup', async () => {
  const remote = origin();
  const task = await sluice.run(addressOf(remote), 'touch a.txt', '--yes');
  const file = join(scratch(), 'backup');
  await sluice.cli(['backup', file]);

  const restored = makeSluice();
  await restored.cli(['restore', file]);
  await restored.up();
  onTestFinished(() => restored.stop());
  await restored.json('push', task.id);
  expect(remote.git('rev-parse', task.branch)).toBe(task.commit);
});

test("a host from one's SSH settings needs no user, and a remote helper is no address", () => {
  const typed = ['work:team/app.git', 'ext::sh', 'helper://a', './work:app', 'C:\\code'];
  expect(typed.filter(isAddress)).toEqual(['work:team/app.git']);
});

test("a remote's submodule is fetched once its address is allowed, and its secrets stay hidden", async () => {
  const [remote, library] = [origin(), makeRepository({ 'lib.txt': 'lib\n', 'prod.env': 'KEY=1\n' })];
  remote.write({
    '.gitmodules': `[submodule "a.b"]\npath = lib\nurl = ${relative(remote.path, library.path)}\n`,
  });
  remote.git('update-index', '--add', '--cacheinfo', `160000,${library.git('rev-parse', 'HEAD')},lib`);
  remote.git('add', '.gitmodules');
  remote.git('commit', '-qm', 'Add a submodule');
  const address = addressOf(library).path;

  const without = await sluice.run(addressOf(remote), 'test ! -e lib/lib.txt; touch a');
  expect(without.notices[0].message).toContain(`each address: ${address}.`);
  await sluice.cli(['allow', address]);
  expect(
    (await sluice.run(addressOf(remote), 'test ! -e lib/prod.env; cp lib/lib.txt a', '--yes')).status,
  ).toBe('done');
});
