import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { INSIDE } from '../../../runner/sandbox/sandbox.ts';
import { scratch } from '../../support/scratch.ts';
import { sandboxContract } from './contract.ts';
import { sh, start, visible } from './run.ts';

sandboxContract('bwrap', { start, sh, visible });

test('the command is not root, whoever the runner is', async () => {
  expect((await sh('id -u')).stdout).toBe('1000\n');
});

test("the kernel is given the limit on processes, which binds every runner but root's", async () => {
  expect((await sh('cat /proc/self/limits', {}, { processes: 500 })).stdout).toMatch(/processes +500 +500/);
});

test('an overlay in the worktree can be written, and its source stays as it was', async () => {
  const [path, source] = [scratch(), scratch({ 'lib/a': 'a', b: 'b' })];
  const { stdout } = await sh('cd deps; printf + >>lib/a; rm b; touch c; cat lib/a; ls', {
    worktree: { path, writable: true },
    overlays: [{ source, target: `${INSIDE.worktree}/deps` }],
  });
  expect(stdout).toBe('a+c\nlib\n');
  expect([readFileSync(join(source, 'lib/a'), 'utf8'), readdirSync(source)]).toEqual(['a', ['b', 'lib']]);
  expect(readdirSync(join(path, 'deps'))).toEqual([]);
});
