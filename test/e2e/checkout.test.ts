import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { makeRepository, withChecks } from '../support/repository.ts';
import { scratch } from '../support/scratch.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { scripted, startSluice } from '../support/sluice.ts';

const sluice = await sharedSluice();
const PASSING = withChecks({ test: 'true' });

/** Every file of a checkout and its `.git`, apart from objects and the tasks' branches. */
function fingerprint(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .filter((path) => !/^\.git\/(objects|(logs\/)?refs\/heads\/sluice)\//.test(path));
  const hash = (path) =>
    createHash('sha1')
      .update(readFileSync(join(folder, path)))
      .digest('hex');
  return Object.fromEntries(files.map((path) => [path, hash(path)]));
}

function untidyRepository() {
  const repo = makeRepository({
    ...PASSING,
    'staged.txt': 'old\n',
    'gone.txt': 'x\n',
    '.gitignore': 'ignored.txt\n',
  });
  repo.write({ 'staged.txt': 'staged\n' });
  repo.git('add', 'staged.txt');
  repo.git('rm', '-q', 'gone.txt');
  repo.write({ 'README.md': 'edited\n', 'new/untracked.txt': 'untracked\n', 'ignored.txt': 'private\n' });
  return repo;
}

describe('your checkout is yours', () => {
  test('a task adds one branch, and leaves the files, the index, HEAD and all config as they were', async () => {
    const repo = untidyRepository();
    const before = [fingerprint(repo.path), readFileSync(join(process.env.HOME, '.gitconfig'), 'utf8')];
    const task = await sluice.run(repo, 'cp README.md copy.txt', '--yes');

    expect(task.notices).toEqual([
      { code: 'checkout.left_out', message: expect.stringContaining('4 files') },
    ]);
    expect(repo.file(task.branch, 'copy.txt')).toBe('# Project');
    expect(repo.git('for-each-ref', '--format=%(refname:short)').split('\n')).toEqual(['main', task.branch]);
    expect([fingerprint(repo.path), readFileSync(join(process.env.HOME, '.gitconfig'), 'utf8')]).toEqual(
      before,
    );
  });

  test('--dirty starts from the uncommitted work without touching it, and shows it in the diff', async () => {
    const repo = untidyRepository();
    const before = fingerprint(repo.path);
    const task = await sluice.run(
      repo,
      'cat README.md staged.txt new/untracked.txt > all.txt',
      '--yes',
      '--dirty',
    );

    expect(repo.file(task.branch, 'all.txt')).toBe('edited\nstaged\nuntracked');
    const committed = repo.git('diff', '--name-only', 'main', task.branch).split('\n');
    expect(committed).toEqual(['README.md', 'all.txt', 'gone.txt', 'new/untracked.txt', 'staged.txt']);
    expect(task.change.files.map((file) => file.path)).toEqual(committed);
    expect(fingerprint(repo.path)).toEqual(before);
    repo.git('fsck');
  });

  test('with --dirty, your own edits do not count as the work of an idle agent', async () => {
    expect((await sluice.run(untidyRepository(), 'true', '--dirty')).reason).toBe('agent.no_changes');
  });

  test('no hook runs, so none can break a task', async () => {
    const repo = makeRepository(PASSING);
    const trace = join(scratch(), 'ran');
    const hooks = ['pre-commit', 'post-checkout', 'post-merge', 'reference-transaction', 'post-index-change'];
    repo.write(
      Object.fromEntries(hooks.map((name) => [`.git/hooks/${name}`, `#!/bin/sh\ntouch ${trace}; exit 1`])),
    );
    const task = await sluice.run(repo, 'touch a.txt', '--yes');
    expect((await sluice.json('merge', task.id)).merged).toBe(true);
    expect(existsSync(trace)).toBe(false);
  });
});

describe('repositories as they are', () => {
  test('a folder with a space, a branch called trunk, and names and a request in Chinese', async () => {
    const repo = makeRepository(
      { ...PASSING, '資料/計画 1.md': 'a\n' },
      { name: 'My Project', branch: 'trunk' },
    );
    const request = scripted('echo b >> "資料/計画 1.md"', '修复登录问题');
    const { stdout } = await sluice.cli(['run', request, '--yes', '--json'], {
      cwd: join(repo.path, '資料'),
    });
    const task = JSON.parse(stdout);

    expect(task).toMatchObject({
      title: '修复登录问题',
      base: { name: 'trunk' },
      branch: `sluice/task-${task.id}`,
    });
    expect((await sluice.cli(['diff', task.id])).stdout).toContain('+++ b/資料/計画 1.md');
  });

  test('git may speak German, and report progress on stderr', async () => {
    const git = String(execSync('command -v git')).trim();
    const bin = scratch({ git: `#!/bin/sh\necho 'Zähle Objekte: 100%, fertig.' >&2\nexec ${git} "$@"\n` });
    const german = await startSluice({
      env: { LANG: 'de_DE.UTF-8', LANGUAGE: 'de', PATH: `${bin}:${process.env.PATH}` },
    });
    onTestFinished(() => german.stop());
    const repo = makeRepository(PASSING);
    const task = await german.run(repo, 'echo b > a', '--yes');
    await german.json('merge', task.id);
    expect(repo.file('main', 'a')).toBe('b');
    expect((await german.run({ path: scratch() }, 'true')).error.code).toBe('repo.not_found');
  });

  test('five tasks at once on one repository all finish, each with its own work', async () => {
    const repo = makeRepository(PASSING);
    const names = ['a', 'b', 'c', 'd', 'e'];
    const tasks = await Promise.all(names.map((name) => sluice.run(repo, `touch ${name}.txt`, '--yes')));
    expect(tasks.map((task) => repo.git('diff', '--name-only', 'main', task.branch))).toEqual(
      names.map((name) => `${name}.txt`),
    );
  });

  test('renames, modes, links, binary files, and a file that becomes a folder', async () => {
    const repo = makeRepository({
      ...PASSING,
      'old.txt': 'same\n'.repeat(20),
      'run.sh': 'x\n',
      thing: '1\n',
      'dir/in.txt': '2\n',
    });
    const script = `mv old.txt new.txt; chmod +x run.sh; printf '\\0\\1' > blob.bin
      rm thing; mkdir thing; echo 3 > thing/inner; rm -r dir; ln -s thing dir`;
    const task = await sluice.run(repo, script, '--yes');

    expect(
      repo.git('ls-tree', '-r', '--format=%(objectmode) %(path)', task.branch).split('\n').slice(2),
    ).toEqual(['100644 blob.bin', '120000 dir', '100644 new.txt', '100755 run.sh', '100644 thing/inner']);
    expect(task.change.files).toContainEqual({
      path: 'new.txt',
      from: 'old.txt',
      status: 'renamed',
      lines: { added: 0, removed: 0 },
    });
    expect(task.change.files).toContainEqual({ path: 'blob.bin', status: 'added', lines: null });
    expect(task.change.files).toContainEqual({
      path: 'thing/inner',
      status: 'added',
      lines: { added: 1, removed: 0 },
    });
  });

  test("an agent's own commits, and a repository that it makes inside, still give one plain commit", async () => {
    const repo = makeRepository(PASSING);
    const script = `git log --format=%s > log.txt; git add -A; git -c user.name=A -c user.email=a@b commit -qm mine
      git init -q app; echo hi > app/index.js`;
    const task = await sluice.run(repo, script, '--yes');
    expect([repo.file(task.branch, 'log.txt'), repo.file(task.branch, 'app/index.js')]).toEqual([
      'Start',
      'hi',
    ]);
    expect(repo.git('rev-list', '--count', task.branch)).toBe('2');
  });

  test('a shallow clone, a linked worktree and a tag as the base', async () => {
    const origin = makeRepository(PASSING);
    origin.commit({ 'a.txt': '1\n' });
    const [clone, linked] = [join(scratch(), 'clone'), join(scratch(), 'linked')];
    origin.git('clone', '-q', '--depth=1', `file://${origin.path}`, clone);
    origin.git('-C', clone, 'tag', '-a', '-m', 'One', 'v1');
    origin.git('-C', clone, 'worktree', 'add', '-q', '--detach', linked);

    const task = await sluice.run(
      { path: linked },
      'git log --oneline | wc -l > count.txt',
      '--yes',
      '--base',
      'v1',
    );
    expect(origin.git('-C', clone, 'show', `${task.branch}:count.txt`)).toBe('1');
    expect(await sluice.json('merge', task.id)).toMatchObject({
      status: 'done',
      refusal: { code: 'merge.no_branch' },
    });
  });

  test('a signature is never dropped: the task stops, and goes on once signing works', async () => {
    const repo = makeRepository(PASSING);
    const signer = join(scratch({ gpg: '#!/bin/sh\nexit 2' }), 'gpg');
    repo.git('config', 'commit.gpgSign', 'true');
    repo.git('config', 'gpg.program', signer);
    const task = await sluice.run(repo, 'touch a.txt', '--yes');
    expect([task.reason, repo.git('branch')]).toEqual(['delivery.signing_failed', '* main']);

    const working = '#!/bin/sh\ncat > /dev/null; printf "\\n[GNUPG:] SIG_CREATED \\n" >&2; echo signature';
    repo.git('config', 'gpg.program', join(scratch({ gpg: working }), 'gpg'));
    expect(repo.git('cat-file', 'commit', (await sluice.json('retry', task.id)).commit)).toContain(
      'gpgsig signature',
    );
  });
});
