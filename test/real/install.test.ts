import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { outerEnvironment } from '../support/environment.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { scratch } from '../support/scratch.ts';
import { makeSluice } from '../support/sluice.ts';

const ROOT = join(import.meta.dirname, '../..');

// Installing needs the machine's own registry settings. What is installed then runs without them.
const npm = (...args) =>
  execFileSync('npm', args, { cwd: ROOT, env: outerEnvironment, encoding: 'utf8', stdio: 'pipe' });

function packed() {
  const folder = scratch();
  return [join(folder, npm('pack', '--pack-destination', folder).trim().split('\n').at(-1))];
}

test.each([
  ['npm pack', packed],
  ['a git URL', () => ['--install-links', `git+file://${ROOT}`]],
])('installed from %s, sluice runs a task outside the checkout', { timeout: 600_000 }, async (_, source) => {
  const prefix = scratch();
  npm('install', '--global', '--prefix', prefix, ...source());
  expect(existsSync(join(prefix, 'lib/node_modules/sluice/runner'))).toBe(false);

  const sluice = await makeSluice({ command: [join(prefix, 'bin/sluice')] }).up();
  onTestFinished(() => sluice.stop());
  const repo = makeRepository(withChecks({ test: 'true' }));
  expect(repo.file((await sluice.run(repo, 'echo hello > a.txt', '--yes')).branch, 'a.txt')).toBe('hello');
  expect(await (await fetch(sluice.url)).text()).toContain('<title>Sluice');
});
