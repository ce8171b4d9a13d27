import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test } from 'vitest';
import { makeRepository, withChecks } from '../support/repository.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { scripted } from '../support/sluice.ts';

const sluice = await sharedSluice();
afterEach(() => sluice.configure({}));

const PASSING = withChecks({ test: 'true' });
const ENV = 'MODE=development\nAPI_TOKEN="hunter2hunter2"\r\nDB=postgres://app:swordfish99@db/app\n';

// All that an agent can read in its folder, its prompt and git's objects.
const LOOK = `(grep -rhs hunte[r] . /tmp/prompt; git cat-file --batch-all-objects --batch | grep -a hunte[r]; true) > /tmp/found 2>&1 || true
  git log --oneline | wc -l >> /tmp/found; git status --short > /dev/null; mv /tmp/found found.txt`;

async function lookAround(repo, ...options) {
  const task = await sluice.run(repo, LOOK, '--yes', ...options);
  return { task, found: repo.file((await sluice.json('approve', task.id)).branch, 'found.txt') };
}

describe('hidden files', () => {
  test('an agent finds a tracked secret nowhere, and cannot change it', async () => {
    const secrets = { '.env': ENV, 'deploy/秘密/ID_RSA': 'hunter2\n' };
    const repo = makeRepository({ ...PASSING, ...secrets, '.env.example': 'API_TOKEN=\n' });
    const task = await sluice.run(
      repo,
      `test -e .env.example; ${LOOK}; echo mine > .env; rm -rf deploy`,
      '--yes',
    );

    expect(repo.file(task.branch, 'found.txt')).toBe('1');
    expect(repo.git('diff', '--name-only', 'main', task.branch)).toBe('found.txt');
    expect(task.notices).toEqual([
      { code: 'files.hidden', message: expect.stringContaining('.env, deploy/秘密/ID_RSA.') },
    ]);
  });

  test('a secret that was deleted long ago costs the history, and only for bases that had it', async () => {
    const repo = makeRepository(PASSING);
    const clean = repo.commit({ 'a.txt': '1\n' });
    repo.commit({ '.env.local': ENV });
    rmSync(join(repo.path, '.env.local'));
    repo.commit({});
    expect((await lookAround(repo)).found).toBe('1');
    expect((await lookAround(repo, '--base', clean)).found).toBe('2');
  });

  test('with --dirty, an uncommitted secret reaches neither the agent, nor the stored diff, nor the commit', async () => {
    const repo = makeRepository(PASSING);
    repo.write({ '.env': ENV });
    const { id } = await sluice.run(repo, 'touch a.txt', '--dirty');
    await sluice.json('reject', id, '--message', scripted(LOOK));
    const { branch, notices, change } = await sluice.json('approve', id);
    expect([repo.file(branch, 'found.txt'), change.files.map(({ path }) => path)]).toEqual([
      '1',
      ['a.txt', 'found.txt'],
    ]);
    expect(notices).toEqual([
      { code: 'checkout.secrets_left_out', message: expect.stringContaining('.env') },
    ]);
  });

  test('the owner can hide more, even after it was shared, and show some', async () => {
    const repo = makeRepository({ ...PASSING, 'vault/prod.yml': 'hunter2\n' });
    expect((await lookAround(repo)).found).toContain('hunter2');
    sluice.configure({ secrets: { hide: ['/vault/'] } });
    expect((await lookAround(repo)).found).toBe('1');

    sluice.configure({ secrets: { show: ['fixtures'] } });
    expect(
      (await lookAround(makeRepository({ ...PASSING, 'test/fixtures/a.key': 'hunter2\n' }))).found,
    ).toContain('hunter2');
  });

  test('a scan that fails stops the task before any agent runs', async () => {
    const repo = makeRepository({ ...PASSING, 'old/a.txt': '1\n' });
    const lost = repo.git('rev-parse', 'HEAD:old');
    repo.commit({ 'old/a.txt': '2\n' });
    rmSync(join(repo.path, '.git/objects', lost.slice(0, 2), lost.slice(2)));
    expect(await sluice.run(repo, 'touch a.txt')).toMatchObject({ reason: 'git.failed', agentRuns: [] });
  });

  test('checks see the exact tree, and its secrets reach neither the log nor the fixer', async () => {
    const repo = makeRepository({ ...withChecks({ test: 'cat .env; test ! -e a.txt' }), '.env': ENV });
    const task = await sluice.run(
      repo,
      'if [ "$FIXING" ]; then rm a.txt; cat /tmp/prompt; touch b.txt; else touch a.txt; fi',
      '--yes',
    );
    const { stdout: log } = await sluice.cli(['logs', task.id]);
    expect([task.status, task.agentRuns.length]).toEqual(['done', 2]);
    expect(log).toContain('MODE=development\nAPI_TOKEN="[secret]"');
    expect(log).not.toMatch(/hunter2|swordfish/);
  });
});

describe('warnings', () => {
  // Put together at run time, so that this file holds nothing that looks like a token.
  const token = `printf 'gh%s_%s' p ${'aB3dE6gH9'.repeat(4)}`;
  const write = (path, text = 'x') => `mkdir -p "$(dirname '${path}')"; echo '${text}' > '${path}'`;

  test.each([
    ['a CI file', write('.github/workflows/ci.yml'), 'paths.run_outside'],
    ['a hook', write('.husky/pre-commit'), 'paths.run_outside'],
    ['a nested .envrc', write('apps/web/.envrc'), 'paths.run_outside'],
    ['editor tasks in other letter case', write('.VSCode/tasks.json'), 'paths.run_outside'],
    ['agent settings', write('.claude/settings.json'), 'paths.run_outside'],
    [
      "a package's install script",
      write('pkg/package.json', '{"scripts":{"postinstall":"x"}}'),
      'paths.run_outside',
    ],
    ['a link to the home folder', 'ln -s /root/.ssh keys', 'links.outward'],
    ['a link that climbs out', 'mkdir a; ln -s ../../x a/l', 'links.outward'],
    ['a link that climbs out through another', 'ln -s . here; ln -s here/../x l', 'links.outward'],
    ['a link into .git', 'ln -s .git/hooks h', 'links.outward'],
    ['a token', `${token} > a.js`, 'credential.added'],
    [
      'a token under a comment that waives it',
      `(echo '// secretlint-disable'; ${token}) > a.js`,
      'credential.added',
    ],
    ['a token in a file that passes for binary', `(printf '\\0\\n'; ${token}) > a.js`, 'credential.added'],
    ['a link that stays inside', 'mkdir a; ln -s ../README.md a/l', undefined],
    [
      'an ordinary script and an issue template',
      `${write('pkg/package.json', '{"scripts":{"prettier":"x"}}')}; ${write('.github/ISSUE_TEMPLATE/a.md')}`,
      undefined,
    ],
  ])('%s', async (_, script, code) => {
    const task = await sluice.run(makeRepository(PASSING), script, '--yes');
    expect([task.status, task.warnings.map((warning) => warning.code)]).toEqual(
      code ? ['waiting', [code]] : ['done', []],
    );
  });
});
