import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { FORMAT } from '../../runner/backup/format.ts';
import { scratch } from '../support/scratch.ts';
import { onNeutralMachine } from './neutral-machine.ts';

const formats = Array.from({ length: FORMAT }, (_, index) => index + 1);

test.for(formats)('a task that was stored at its gate in format %i can be finished', async (format) => {
  const sample = join(import.meta.dirname, 'samples', `format-${format}`);
  const repo = scratch();
  const git = (...args) => execFileSync('git', args, { cwd: repo, encoding: 'utf8' });
  git('clone', '--quiet', join(sample, 'project.bundle'), '.');

  const sluice = onNeutralMachine(repo);
  onTestFinished(() => sluice.stop());
  expect(await sluice.cli(['restore', join(sample, 'backup.tar.gz')])).toMatchObject({ code: 0 });
  await sluice.up();

  const [{ id }] = await sluice.json('list');
  const task = await sluice.json('show', id);
  expect(task).toMatchObject({ waitingFor: 'approval', checks: [{ name: 'test', verdict: 'passed' }] });
  expect((await sluice.cli(['logs', id])).stdout).toContain('Wrote the greeting.');
  expect((await sluice.cli(['diff', id])).stdout).toContain('+hello');

  const done = await sluice.json('approve', id);
  expect(done).toMatchObject({ status: 'done', tree: task.tree });
  expect(git('show', `${done.branch}:greeting.txt`)).toBe('hello\n');
});
