import { expect, test } from 'vitest';
import { makeRepository, withChecks } from '../support/repository.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { BIN } from '../support/sluice.ts';

// Root walks through any permission, so it gives that power up to be like other users.
const likeAnyUser =
  process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override,-dac_read_search'] : [];
const sluice = await sharedSluice({ command: [...likeAnyUser, process.execPath, BIN] });

const FILES = { ...withChecks({ test: 'true' }), 'src/x': '1\n' };

test.each([
  ['a read-only folder', 'mkdir d; echo secret > d/f; chmod a-w d'],
  ['a folder that nobody may enter', 'echo 2 > src/x; echo 2 > src/new; chmod 000 src'],
  ['a read-only worktree', 'echo 1 > z; chmod -R a-w .'],
  ['a locked worktree', 'echo 1 > z; chmod 000 .'],
  ['a pipe and a nested .git', 'echo 1 > z; mkfifo ff; mkdir src/.git; echo secret > src/.git/f'],
  ['a name that is not UTF-8', `echo 1 > "$(printf 'caf\\351')"`],
])('after a task that left %s, the next finds exactly its base', async (_, script) => {
  const repo = makeRepository(FILES);
  const first = await sluice.run(repo, script);
  expect(first.status).toBe('waiting');
  await sluice.json('cancel', first.id);

  const look =
    'find . -path ./.git -prune -o -print | sort > /tmp/seen; cat src/x >> /tmp/seen; mv /tmp/seen src/seen';
  const next = await sluice.run(repo, look, '--yes');
  expect(repo.file(next.branch, 'src/seen')).toBe(
    '.\n./.sluice\n./.sluice/config.yaml\n./README.md\n./src\n./src/x\n1',
  );
  expect(next.change.fileCount).toBe(1);
});

test('work behind a permission is still part of the change', async () => {
  const repo = makeRepository(FILES);
  const task = await sluice.run(
    repo,
    'echo 2 > src/x; echo 2 > src/new; echo 1 > z; chmod 000 src z',
    '--yes',
  );
  expect(repo.git('diff', '--name-only', 'main', task.branch)).toBe('src/new\nsrc/x\nz');
});

test('a check cannot pin a file into the tree of a later check', async () => {
  const repo = makeRepository(
    withChecks({ test: 'if [ -e lib/f ]; then chmod a-w lib; fi; test ! -e needs || test -e lib/f' }),
  );
  await sluice.run(repo, 'mkdir lib; echo 1 > lib/f');
  expect((await sluice.run(repo, 'touch needs', '--yes')).checks).toMatchObject([{ verdict: 'regressed' }]);
});

test('submodules are there for the agent and the checks, at their recorded commits and without secrets', async () => {
  const add = (to, from, path) => {
    to.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', from.path, path);
    to.commit({});
  };
  const [inner, lib] = [
    makeRepository({ 'deep.txt': 'deep\n' }),
    makeRepository({ 'lib.txt': 'lib\n', '.env': 'x' }),
  ];
  const repo = makeRepository(
    withChecks({ test: 'grep -x lib "my lib/lib.txt"; test -e "my lib/inner/deep.txt"' }),
  );
  add(lib, inner, 'inner');
  add(repo, lib, 'my lib');

  const before = await sluice.run(repo, 'touch a.txt');
  expect(before.notices).toContainEqual({
    code: 'submodules.missing',
    message: expect.stringContaining('my lib/inner'),
  });

  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'update', '-q', '--init', '--recursive');
  repo.write({ 'my lib/lib.txt': 'uncommitted\n' });
  const script = 'cd "my lib"; test ! -e .env; cat lib.txt inner/deep.txt > ../a.txt; echo edited > lib.txt';
  const task = await sluice.run(repo, script, '--yes');
  expect([repo.git('diff', '--name-only', 'main', task.branch), repo.file(task.branch, 'a.txt')]).toEqual([
    'a.txt',
    'lib\ndeep',
  ]);
});

test('a branch called sluice is named as the obstacle, and the approval holds for a retry', async () => {
  const repo = makeRepository(FILES);
  repo.git('branch', 'sluice');
  const task = await sluice.run(repo, 'touch a.txt', '--yes');
  expect(task.reason).toBe('delivery.branch_taken');
  repo.git('branch', '-m', 'sluice', 'other');
  expect((await sluice.json('retry', task.id)).status).toBe('done');
});

test('a detached HEAD is a base, and line endings stay as they are whatever git is set to', async () => {
  const repo = makeRepository({ ...FILES, 'dos.txt': 'a\r\n', 'unix.txt': 'a\n' });
  repo.commit({ '.gitattributes': '*.bat text eol=crlf\n', 'run.bat': 'a\r\n' });
  repo.git('config', 'core.autocrlf', 'true');
  repo.git('checkout', '-q', '--detach');
  const script = String.raw`for file in dos.txt run.bat; do printf 'b\r\n' >> $file; done; echo b >> unix.txt; wc -c < run.bat > size`;
  const task = await sluice.run(repo, script, '--yes');

  const stored = ['dos.txt', 'unix.txt', 'run.bat', 'size'].map((name) => repo.file(task.branch, name));
  expect(stored).toEqual(['a\r\nb', 'a\nb', 'a\nb', '6']);
  expect((await sluice.json('merge', task.id)).refusal.code).toBe('merge.no_branch');
});
