import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { makeLockedProject, npm } from '../support/node-project.ts';
import { startRegistry } from '../support/registry.ts';
import { withChecks } from '../support/repository.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { BIN, scripted, startSluice } from '../support/sluice.ts';
import { median } from './measure.ts';

const [PACKAGES, FILES_EACH, ROUNDS] = [300, 100, 5];

function packages() {
  const version = '1.0.0';
  const files = Array.from({ length: FILES_EACH - 1 }, (_, n) => [
    `lib/${n % 10}/f${n}.js`,
    `exports.value = ${n};\n`.repeat(100),
  ]);
  return Object.fromEntries(
    Array.from({ length: PACKAGES }, (_, n) => [`p${n}`, { version, files: Object.fromEntries(files) }]),
  );
}

/** From starting `sluice run` until the agent has read a dependency, against `npm ci` with a warm cache. */
export async function readyWorktree({ node }) {
  const published = packages();
  const registry = await startRegistry(published);
  const home = scratch();
  writeFiles(process.env.HOME, { '.npmrc': `registry=${registry.url}\n` });
  const dependencies = Object.fromEntries(Object.keys(published).map((name) => [name, '1.0.0']));
  const repo = await makeLockedProject({
    'package.json': { name: 'app', dependencies },
    '.gitignore': 'node_modules',
    ...withChecks({ test: 'test -s node_modules/p0/package.json' }),
  });
  const sluice = await startSluice({ home, command: [node, BIN] });
  const request = scripted(`test -s node_modules/p${PACKAGES - 1}/package.json; date +%s%3N > ready-at`);
  const [cache, ours, theirs] = [scratch(), [], []];
  try {
    for (let round = 0; round <= ROUNDS; round++) {
      const startedAt = Date.now();
      const task = await sluice.json('run', request, '--yes', '--repo', repo.path);
      assert.equal(task.status, 'done');
      ours.push(Number(repo.file(task.branch, 'ready-at')) - startedAt);
      // The next spare copy is made, and the last one erased, in the background. Neither side is billed for that.
      // The one entry that stays is the sandboxes' copy of /etc.
      do await delay(500);
      while (readdirSync(join(home, 'trash')).length > 1);

      const clone = scratch();
      repo.git('clone', '-q', '.', clone);
      const installingAt = Date.now();
      await npm(clone, ['ci', '--prefer-offline'], cache);
      theirs.push(Date.now() - installingAt);
    }
  } finally {
    await sluice.stop();
    await registry.close();
  }
  const work = 'Second task ready, 30,000 dependency files';
  return [
    {
      work,
      unit: 'ms',
      ours: median(ours.slice(1)),
      peer: '`npm ci`',
      theirs: median(theirs.slice(1)),
      target: 0.1,
    },
  ];
}
