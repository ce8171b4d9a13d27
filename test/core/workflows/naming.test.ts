import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { jobs } from '../../../core/protocol/jobs.ts';
import { branchName, commitMessage, titleOf } from '../../../core/workflows/change/naming.ts';

test.each([
  ['Fix the café menu', 'Fix the café menu', 'sluice/fix-the-cafe-menu-id'],
  ['\ufeff\r\n# Fix  it\r\nMore', 'Fix it', 'sluice/fix-it-id'],
  ['修复登录问题', '修复登录问题', 'sluice/task-id'],
  ['word '.repeat(30), `${'word '.repeat(14).trim()}…`, `sluice/${'word-'.repeat(8)}id`],
])('%j', (request, title, branch) => {
  expect([titleOf(request), branchName(titleOf(request), 'id')]).toEqual([title, branch]);
});

test('the message repeats no title, and states a cut', () => {
  expect(commitMessage('Fix it', 'Fix it\r\n\r\nBecause.\r\n')).toBe('Fix it\n\nBecause.\n');
  expect(commitMessage('Fix it', `Fix it\n${'x'.repeat(5000)}`)).toContain('1000 more characters left out');
});

test('any request gives a one-line title and a branch that git and the runner accept', async () => {
  await fc.assert(
    fc.property(
      fc.string({ unit: 'binary', maxLength: 200 }),
      fc.string({ maxLength: 80 }),
      (wild, plain) => {
        const title = titleOf(plain + wild);
        const branch = branchName(title, '0123456789');
        expect(title).toMatch(/^\P{Cc}{1,72}$/u);
        expect(commitMessage(title, wild)).not.toContain('\0');
        jobs['commit@1'].input.shape.branch.parse(branch);
        execFileSync('git', ['check-ref-format', '--branch', branch]);
      },
    ),
  );
});
