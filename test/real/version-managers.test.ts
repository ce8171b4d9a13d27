import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { makeRepository, withChecks } from '../support/repository.ts';
import { writeFiles } from '../support/scratch.ts';
import { startSluice } from '../support/sluice.ts';
import { folderOf } from './mirror.ts';

test.skipIf(!folderOf('mise'))("mise's shims run the project's version, or else the owner's", async () => {
  const data = join(process.env.HOME, '.local/share/mise');
  const tool = (name, version) => ({
    [`installs/${name}/${version}/bin/${name}`]: `#!/bin/sh\necho ${version}`,
  });
  writeFiles(data, { ...tool('ruby', '3.1.0'), ...tool('ruby', '3.2.0'), ...tool('deno', '2.0.0') });
  writeFiles(process.env.HOME, {
    '.config/mise/config.toml':
      '[tools]\nruby = "3.1.0"\ndeno = "2.0.0"\n[env]\nTOKEN = "the-owners-secret"\n',
  });
  mkdirSync(join(data, 'shims'));
  for (const name of ['ruby', 'deno']) symlinkSync(join(folderOf('mise'), 'mise'), join(data, 'shims', name));
  const sluice = await startSluice({ env: { PATH: `${data}/shims:${process.env.PATH}` } });
  onTestFinished(() => sluice.stop());

  const versions = 'test "$(ruby) $(deno)" = "3.2.0 2.0.0"';
  const repo = makeRepository({ 'mise.toml': '[tools]\nruby = "3.2.0"\n', ...withChecks({ versions }) });
  const task = await sluice.run(repo, `${versions}; cat ~/.config/mise/* > seen`, '--yes');
  expect(task.status, (await sluice.cli(['logs', task.id])).stdout).toBe('done');
  expect(repo.file(task.branch, 'seen')).not.toContain('secret');
});
