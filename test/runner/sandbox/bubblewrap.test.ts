import { readdirSync, readFileSync, readlinkSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { INSIDE } from '../../../runner/sandbox/sandbox.ts';
import { copyOfSettings } from '../../../runner/sandbox/settings-copy.ts';
import { scratch } from '../../support/scratch.ts';
import { sandboxContract } from './contract.ts';
import { finish, sh, start, visible } from './run.ts';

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

test('the words of a command stay words, and leave no variable behind', async () => {
  const words = ['', '$(echo x)', '"; exit 3; "', "it's\nhere", '*'];
  const { stdout } = await finish(
    start(['sh', '-c', 'printf "[%s]" "$@"; env | grep ^SLUICE_', 'sh', ...words]),
  );
  expect(stdout).toBe(words.map((word) => `[${word}]`).join(''));
});

test("the system's certificates can be read, also where the owner shows them again", async () => {
  const certificates = '/etc/ssl/certs/ca-certificates.crt';
  const { stdout } = await sh(`cat ${certificates}`, {
    readOnly: [{ source: certificates, target: certificates }],
  });
  expect(stdout).toBe(readFileSync(certificates, 'utf8'));
});

test('the copy of the settings is kept until one of them changes, and its links still lead where they did', () => {
  const source = scratch({ 'fonts/a': 'a' });
  symlinkSync('../elsewhere', join(source, 'fonts/link'));
  utimesSync(join(source, 'fonts'), 0, 0);
  const copy = () => copyOfSettings([{ source: join(source, 'fonts'), target: '/etc/fonts' }], {});
  const first = copy();
  expect(copy()).toBe(first);
  expect(readlinkSync(join(first, 'etc/fonts/link'))).toBe(join(source, 'elsewhere'));

  writeFileSync(join(source, 'fonts/b'), 'b');
  expect(readdirSync(join(copy(), 'etc/fonts'))).toEqual(['a', 'b', 'link']);
});
