import { cpSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { makeRepository, withChecks } from '../support/repository.ts';
import { scratch } from '../support/scratch.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { startSluice } from '../support/sluice.ts';

const sluice = await sharedSluice();

function lfsRepository() {
  const repo = makeRepository(withChecks({ test: 'grep -x big art/one.bin' }));
  repo.git('lfs', 'install', '--local');
  repo.commit({ 'art/.gitattributes': '*.bin filter=lfs -text\n', 'art/one.bin': 'big\n' });
  return repo;
}

test('agent and checks get the content, and the commit the pointers that git-lfs would make', async () => {
  const repo = lfsRepository();
  const task = await sluice.run(
    repo,
    'touch -t 200001010000 art/one.bin; git diff --exit-code; cat art/one.bin art/one.bin > art/two.bin; : > art/empty.bin',
    '--yes',
  );
  expect([task.status, task.notices, task.change.fileCount]).toEqual(['done', [], 2]);

  await sluice.json('merge', task.id);
  expect(readFileSync(join(repo.path, 'art/two.bin'), 'utf8')).toBe('big\nbig\n');
  expect(repo.file('main', 'art/two.bin')).toBe(repo.git('lfs', 'pointer', '--file=art/two.bin'));
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('without git-lfs the missing tool is named, and the next task has what was pulled since', async () => {
  const bin = scratch();
  cpSync(process.env.PATH, bin, { recursive: true, filter: (path) => !path.endsWith('git-lfs') });
  const sluice = await startSluice({ env: { PATH: bin, GIT_CONFIG_NOSYSTEM: '1' } });
  onTestFinished(() => sluice.stop());
  const repo = lfsRepository();
  const [store, aside] = [join(repo.path, '.git/lfs/objects'), join(scratch(), 'objects')];
  renameSync(store, aside);
  repo.git('config', '--remove-section', 'filter.lfs');
  const without = await sluice.run(repo, 'touch a.txt');
  expect(without.notices.find(({ code }) => code === 'lfs.missing').message).toContain(
    '1 file in Git LFS. Install git-lfs',
  );
  expect(without.checks[0].verdict).toBe('pre-existing');

  renameSync(aside, store);
  expect((await sluice.run(repo, 'grep big art/one.bin > a.txt')).checks[0].verdict).toBe('passed');
});

test('objects are fetched from a remote, and pushed to it', async () => {
  const [repo, remote] = [lfsRepository(), join(scratch(), 'remote.git')];
  const address = `file://${remote}`;
  repo.git('init', '-q', '--bare', '-b', 'main', remote);
  repo.git('remote', 'add', 'origin', address);
  repo.git('push', '-q', 'origin', 'main');

  const task = await sluice.run({ path: address }, 'echo new > art/two.bin', '--yes');
  expect(await sluice.json('push', task.id)).toMatchObject({ refusal: null, pushedTo: address });
  repo.git('pull', '-q', 'origin', task.branch);
  expect(readFileSync(join(repo.path, 'art/two.bin'), 'utf8')).toBe('new\n');
});

test('a change that moves code into LFS, and so out of the diff, is held', async () => {
  const task = await sluice.run(
    lfsRepository(),
    'echo "*.js filter=lfs" > .gitattributes; echo code > a.js',
    '--yes',
  );
  expect(task.warnings.map(({ code }) => code)).toEqual(['paths.run_outside']);
});
