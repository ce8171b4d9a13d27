import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeRepository, withChecks } from '../support/repository.ts';
import { scratch } from '../support/scratch.ts';
import { sharedSluice } from '../support/shared-sluice.ts';

const [TOKEN, PASSWORD] = ['token-0123456789', 'password-9876543210'];
const sluice = await sharedSluice({ env: { LICENCE: TOKEN } });
const source = join(scratch({ env: `DB_PASSWORD=${PASSWORD}\n` }), 'env');

function granted(files) {
  const repo = makeRepository({ '.gitignore': 'out/\n', ...files });
  const passed = { env: ['LICENCE'], files: { 'config/db': source, '~/.db': source } };
  sluice.configure({ repositories: { [`${repo.path}/`]: passed } });
  return repo;
}

const HAS_ALL = 'test -n "$LICENCE"; test -s config/db; test -s ~/.db';

test('setup and checks get what the owner names, and neither an agent nor a log does', async () => {
  const setup = `${HAS_ALL}; mkdir out; echo "$LICENCE" | tee ~/copy out/copy; cp config/db out/db; touch out/made`;
  const repo = granted(withChecks({ test: `${HAS_ALL}; echo "$LICENCE"; cat config/db` }, { setup }));
  const task = await sluice.run(
    repo,
    'test -e out/made; { env; grep -rh "" ~ out config; } > seen || true',
    '--yes',
  );

  expect([task.status, task.change.fileCount]).toEqual(['done', 1]);
  const log = (await sluice.cli(['logs', task.id])).stdout;
  expect(log).toContain('[secret]\n[secret]');
  expect(log + repo.file(task.branch, 'seen')).not.toMatch(new RegExp(`${TOKEN}|${PASSWORD}`));
});

test('another repository gets nothing', async () => {
  granted({});
  const other = makeRepository(withChecks({ test: 'test -z "$LICENCE"; test ! -e ~/.db' }));
  expect((await sluice.run(other, 'touch a', '--yes')).status).toBe('done');
});

test('a granted file is not written through a link that the agent left', async () => {
  const outside = scratch({ db: 'mine' });
  const repo = granted(withChecks({ test: HAS_ALL }));
  const task = await sluice.run(repo, `ln -s ${outside} config`);
  expect(task.checks[0].verdict).toBe('passed');
  expect([readdirSync(outside), readFileSync(join(outside, 'db'), 'utf8')]).toEqual([['db'], 'mine']);
});

test('a setup that the task changed, however indirectly, waits for consent to exactly that change', async () => {
  const repo = granted({
    ...withChecks({ test: 'true' }, { setup: 'sh tools/setup.sh' }),
    'tools/setup.sh': '. ./tools/more.sh\n',
    'tools/more.sh': `set -e; ${HAS_ALL}\n`,
  });
  expect((await sluice.run(repo, 'touch unrelated', '--yes')).status).toBe('done');

  const task = await sluice.run(repo, 'echo true >> tools/more.sh');
  expect([task.code, task.status, task.reason]).toEqual([3, 'paused', 'setup.needs_consent']);
  expect((await sluice.json('resume', task.id)).reason).toBe('setup.needs_consent');

  expect(await sluice.json('consent', task.id)).toEqual({ trusted: ['tools/more.sh'] });
  expect((await sluice.json('resume', task.id)).checks).toMatchObject([{ verdict: 'passed' }]);
  expect((await sluice.json('reject', task.id, '-m', 'Again.')).reason).toBe('setup.needs_consent');
});

test.each([
  ['', 'cd api && sh tools/setup.sh'],
  ['api/', 'sh tools/setup.sh'],
])('consent is needed for a script that is named from another folder: %s %s', async (folder, setup) => {
  const repo = granted({
    [`${folder}.sluice/config.yaml`]: JSON.stringify({ setup, checks: { test: 'true' } }),
    'api/tools/setup.sh': 'cd "my lib" && sh last.sh\n',
    'api/my lib/last.sh': 'test -n "$LICENCE"\n',
  });
  const task = await sluice.run({ path: join(repo.path, folder) }, 'echo "#" >> "api/my lib/last.sh"');
  expect(task.reason).toBe('setup.needs_consent');
});

test('a plain word or address among the secrets costs the agent no installed file', async () => {
  const repo = makeRepository(
    withChecks(
      { test: 'true' },
      { setup: 'echo postgres http://localhost:3000/v1/token > client; cp .env copy' },
    ),
  );
  const file = join(
    scratch({ env: 'URL=postgres://postgres:postgres@db/shop\nAUTH_URL=http://localhost:3000/v1/token\n' }),
    'env',
  );
  sluice.configure({ repositories: { [repo.path]: { files: { '.env': file } } } });
  expect((await sluice.run(repo, 'test -e client; test ! -e copy; touch a', '--yes')).status).toBe('done');
});

test('a grant to a folder of a repository is refused, and not ignored', async () => {
  const repo = makeRepository({ 'api/a': '' });
  sluice.configure({ repositories: { [join(repo.path, 'api')]: { env: ['LICENCE'] } } });
  expect((await sluice.run(repo, 'touch a')).error.message).toContain('only a folder of');
});

test.each([
  [{ env: ['UNSET_VARIABLE'] }, 'passes $UNSET_VARIABLE'],
  [{ files: { a: '/no/such/file' } }, 'passes the file /no/such/file'],
  [{ files: { a: scratch() } }, 'passes the file /'],
  [{ files: { '../a': source } }, 'repositories.'],
])('%j is refused before a task exists', async (passed, words) => {
  const repo = makeRepository({});
  sluice.configure({ repositories: { [repo.path]: passed } });
  expect((await sluice.run(repo, 'touch a')).error.message).toContain(words);
});

test('hooks run only while they are as the owner trusted them', async () => {
  const lines = [
    '#!/bin/sh',
    'echo "$@" > arguments',
    `echo '{"type":"result","subtype":"success","is_error":false,"result":""}'`,
  ];
  const path = join(scratch({ claude: lines.join('\n') }), 'claude');
  sluice.configure({ agents: { claude: { kind: 'claude', path, apiKeyEnv: 'LICENCE' } } });
  const repo = makeRepository({
    ...withChecks({ test: 'true' }),
    '.claude/settings.json': JSON.stringify({ command: '"$CLAUDE_PROJECT_DIR"/tools/hook.sh' }),
    'tools/hook.sh': 'true\n',
  });
  async function hooks() {
    const task = await sluice.run(repo, '', '--yes');
    const areOn = repo.file(task.branch, 'arguments').includes('"disableAllHooks":false');
    return [areOn, ...task.notices.map((notice) => notice.code)];
  }

  expect(await hooks()).toEqual([false]);
  expect((await sluice.json('trust', repo.path)).trusted).toEqual(['.claude/settings.json', 'tools/hook.sh']);
  repo.commit({ unrelated: '' });
  expect(await hooks()).toEqual([true]);
  repo.commit({ 'tools/hook.sh': 'false\n' });
  expect(await hooks()).toEqual([false, 'hooks.lapsed']);
});
