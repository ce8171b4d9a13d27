import { once } from 'node:events';
import { existsSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { makeRepository, withChecks } from '../support/repository.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { startSluice } from '../support/sluice.ts';

const sluice = await sharedSluice({ env: { DEPLOY_TOKEN: 'hunter2' } });

const hits = [];
const server = createServer((request, response) => response.end(String(hits.push(request.url))));
await once(server.listen(0, '127.0.0.1'), 'listening');
afterAll(() => server.close());
const address = `127.0.0.1:${server.address().port}`;
const fetchFromServer = (path) => `node -e 'fetch("http://${address}/${path}").catch(() => {})'`;

describe('agents and repository code run only in a sandbox', () => {
  test("the agent, setup and the checks see neither the user's files nor the runner's, and reach no host", async () => {
    writeFiles(process.env.HOME, { '.ssh/id_ed25519': 'hunter2' });
    const outside = join(scratch(), 'written');
    const repo = makeRepository({});
    const probe = (who) => `echo ${who} ran; cat ${process.env.HOME}/.ssh/id_ed25519 || true; env
      cat ${sluice.home}/service.json ${repo.path}/.git/config || true; touch ${outside} || true; ${fetchFromServer(who)}`;
    repo.commit(withChecks({ test: probe('check') }, { setup: probe('setup') }));

    const task = await sluice.run(repo, `${probe('agent')}; touch a.txt`, '--yes');
    const { stdout: log } = await sluice.cli(['logs', task.id]);
    expect(task.status).toBe('done');
    for (const who of ['agent', 'setup', 'check']) expect(log).toMatch(new RegExp(`^${who} ran$`, 'm'));
    for (const secret of ['hunter2', sluice.record().token, 'repositoryformatversion'])
      expect(log).not.toContain(secret);
    expect([existsSync(outside), hits]).toEqual([false, []]);
  });

  test('a check that is killed for passing a limit says which one', async () => {
    sluice.configure({ limits: { memoryGb: 0.1 } });
    onTestFinished(() => sluice.configure({}));
    const repo = makeRepository(withChecks({ test: 'head -c 150000000 /dev/zero >/tmp/large; sleep 30' }));
    const task = await sluice.run(repo, 'touch a.txt');
    expect((await sluice.cli(['logs', task.id])).stdout).toContain(
      'Killed for passing limits.memoryGb (0.1)',
    );
  });

  test("the runner's git runs nothing that an agent configured, in the worktree or in a submodule", async () => {
    const trace = join(scratch(), 'ran');
    const repo = makeRepository(withChecks({ test: 'true' }));
    repo.git('update-index', '--add', '--cacheinfo', `160000,${repo.git('rev-parse', 'HEAD')},sub`);
    repo.git('commit', '-qm', 'Add a submodule');
    const arm = `echo '* filter=x' > .gitattributes; echo 1 > f; git add .; git -c user.name=A -c user.email=a@b commit -qm x
      git config filter.x.clean 'touch ${trace}'; git config core.fsmonitor 'touch ${trace}'; echo 2 > f`;

    const { id } = await sluice.run(repo, `(${arm}); cd sub; git init -q; ${arm}`);
    const task = await sluice.json('approve', id);
    expect([task.status, existsSync(trace)]).toEqual(['done', false]);
    expect(repo.git('diff', '--name-only', 'main', task.branch)).toBe('.gitattributes\nf');
  });

  test("a task finds nothing of an earlier task's, in the pooled worktree, its home or git", async () => {
    const repo = makeRepository({ ...withChecks({ test: 'true' }), '.gitignore': 'cache/\n' });
    await sluice.run(repo, 'mkdir cache; echo earlier | tee a.txt cache/x ~/note README.md', '--yes');
    const search =
      'grep -rs earlie[r] . ~ || true; git cat-file --batch-all-objects --batch | grep -a earlie[r] || true';
    const task = await sluice.run(repo, `(${search}) > /tmp/found; mv /tmp/found found.txt`, '--yes');
    expect(repo.file(task.branch, 'found.txt')).toBe('');
  });

  test('a child that outlives the agent and holds its output is killed', async () => {
    expect((await sluice.run(makeRepository({}), 'touch a.txt; setsid sleep 600 &')).status).toBe('waiting');
  });
});

describe("the runner's owner sets its limits", () => {
  const create = async (repo, more) =>
    (await sluice.api('/api/tasks', { body: { request: 'x', repo, ...more } })).json();

  test('the control plane cannot name a folder that the owner has not allowed', async () => {
    const [allowed, other] = [makeRepository({}), makeRepository({})];
    await sluice.cli(['allow', allowed.path]);
    allowed.git('clone', '-q', other.path, 'nested');

    for (const repo of [
      other.path,
      `${allowed.path}/../..`,
      join(allowed.path, 'nested'),
      '/no/such/folder',
    ]) {
      expect((await create(repo)).error.code).toBe('repo.not_allowed');
      expect((await sluice.api('/api/survey', { body: { repo } })).status).toBe(403);
    }
    expect((await create(join(allowed.path, '.'))).repo).toBe(allowed.path);
  });

  test('taking a folder off the list stops even an approved task', async () => {
    const repo = makeRepository({});
    const task = await sluice.run(repo, 'touch a.txt');
    await sluice.cli(['allow', '--remove', repo.path]);
    expect([(await sluice.json('approve', task.id)).reason, repo.git('branch')]).toEqual([
      'repo.not_allowed',
      '* main',
    ]);
  });

  test('neither a request nor a repository can name a command or a host', async () => {
    const repo = makeRepository(withChecks({ test: 'true' }, { network: { allow: [address] } }));
    expect((await sluice.run(repo, 'true')).error.code).toBe('config.invalid');
    expect((await create(repo.path, { command: ['id'] })).error.code).toBe('request.invalid');
  });

  test('a host in runner.yaml is reachable for an agent, and still not for a check', async () => {
    sluice.configure({ network: { allow: [address] } });
    const repo = makeRepository(withChecks({ test: fetchFromServer('check') }));
    await sluice.run(repo, `${fetchFromServer('agent')}; touch a.txt`);
    expect(hits.splice(0)).toEqual(['/agent']);
    sluice.configure({});
  });

  test('without a sandbox, Sluice refuses and says how to get one', async () => {
    rmSync(join(process.env.PATH, 'bwrap'));
    const bare = await startSluice();
    const { error, code } = await bare.run(makeRepository({}), 'touch a.txt');
    const doctor = await bare.cli(['doctor']);
    expect([code, error.code, await bare.json('list')]).toEqual([2, 'sandbox.unavailable', []]);
    expect(error.next).toContain('bubblewrap');
    expect([doctor.code, doctor.stdout]).toEqual([2, expect.stringMatching(/✗ sandbox .*bubblewrap/)]);
    await bare.stop();
  });
});
