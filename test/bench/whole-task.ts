import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { makeRepository, withChecks } from '../support/repository.ts';
import { scratch } from '../support/scratch.ts';
import { BIN, startSluice } from '../support/sluice.ts';
import { sideBySide } from './measure.ts';

// Each run writes something new, so that no cache can answer for it.
const AGENT = 'cat /proc/sys/kernel/random/uuid >> src/m0/f0.js';
const CHECK = 'test -s src/m0/f0.js';

const BARE_SCRIPT = `git worktree add -q -b "task-$1" "$2"
cd "$2"; sh -c '${AGENT}'; sh -c '${CHECK}'; git add -A; git commit -qm Change`;

function repositoryOf(count) {
  const files = Array.from({ length: count }, (_, n) => [
    `src/m${Math.floor(n / 100)}/f${n % 100}.js`,
    `export const value${n} = ${n};\n`.repeat(10),
  ]);
  const repo = makeRepository({ ...Object.fromEntries(files), ...withChecks({ test: CHECK }) });
  repo.git('gc', '--quiet');
  return repo;
}

export async function wholeTask({ node }) {
  const repo = repositoryOf(20_000);
  const config = { agents: { fake: { kind: 'command', command: ['sh', '-c', AGENT] } } };
  const sluice = await startSluice({ config, command: [node, BIN] });
  try {
    const [ours, theirs] = await sideBySide(7, [
      async () =>
        assert.equal((await sluice.json('run', 'Change', '--yes', '--repo', repo.path)).status, 'done'),
      (round) => execFileSync('sh', ['-ec', BARE_SCRIPT, 'sh', String(round), scratch()], { cwd: repo.path }),
    ]);
    return [
      { work: 'Whole task, 20,000 files, warm', unit: 'ms', ours, peer: 'bare script', theirs, target: 0.5 },
    ];
  } finally {
    await sluice.stop();
  }
}
