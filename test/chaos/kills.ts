import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import * as fc from 'fast-check';
import { family, killParts } from '../support/processes.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { scripted, startSluice } from '../support/sluice.ts';

const VICTIMS = [
  ['runner'],
  ['runner'],
  ['control-plane'],
  ['workerd'],
  ['runner', 'control-plane'],
  ['supervisor'],
  ['supervisor', 'runner', 'control-plane'],
];
const WORKERS = 3;

// Appending is the edit that shows when it is done twice. The pause is the window for a kill in mid-edit.
const SCRIPT = 'echo one >> log.txt; echo printed one; sleep 0.2; echo two >> log.txt; echo printed two';

/** Kills parts of a real service at random moments while tasks run, and then checks every task. */
export async function survivesKills({ kills, seed, report = () => {} }) {
  const plan = await fc.sample(fc.tuple(fc.nat(1500), fc.nat(VICTIMS.length - 1)), {
    seed,
    numRuns: kills,
    unbiased: true,
  });
  const repo = makeRepository(withChecks({ test: 'sleep 0.05' }));
  const sluice = await startSluice();
  await sluice.cli(['allow', repo.path]);
  const acknowledged = [];
  const state = { killing: true };
  const working = Promise.all(
    Array.from({ length: WORKERS }, (_, n) => keepWorking(sluice, repo, `w${n}`, acknowledged, state)),
  );

  try {
    for (const [index, [pause, pick]] of plan.entries()) {
      await delay(pause);
      const victims = VICTIMS[pick];
      assert.deepEqual(
        await killParts(sluice.process.pid, ...victims),
        [],
        `orphans after killing ${victims}`,
      );
      if (victims.includes('supervisor')) await sluice.up();
      else await runnerIsBack(sluice);
      report(`${index + 1}/${kills} killed ${victims.join(' and ')}; ${acknowledged.length} tasks so far`);
    }
    state.killing = false;
    await working;
    const interrupted = await verify(sluice, repo, acknowledged);

    // The bubblewrap on standby has started no shell.
    const left = family(sluice.process.pid).filter(({ command }) =>
      /^\/bin\/sh .* sandbox$|sleep/s.test(command),
    );
    assert.deepEqual(left, [], 'sandboxes outlived their tasks');
    return { tasks: acknowledged.length, interrupted };
  } finally {
    state.killing = false;
    await sluice.stop();
  }
}

/** As any client does: the same request again, until it is answered. */
async function insist(sluice, path, options) {
  for (; ; await delay(50)) {
    const answer = await sluice
      .api(path, options)
      .then((response) => (response.status < 500 && response.status !== 401 ? response.json() : null))
      .catch(() => null);
    if (answer) return answer;
  }
}

async function runnerIsBack(sluice) {
  while (!(await insist(sluice, '/api/runners'))[0].machine) await delay(50);
}

async function keepWorking(sluice, repo, name, acknowledged, state) {
  for (let count = 0; state.killing; count++) {
    const post = (path, body) =>
      insist(sluice, path, { body, headers: { 'idempotency-key': `${name}-${count}-${path}` } });
    const { id } = await post('/api/tasks', { request: scripted(SCRIPT), repo: repo.path });
    acknowledged.push(id);

    for (let task; task?.status !== 'done'; await delay(50)) {
      task = await insist(sluice, `/api/tasks/${id}`);
      assert.ok(
        !task.error && task.status !== 'failed',
        `task ${id}: ${JSON.stringify(task.error ?? task.failure)}`,
      );
      if (task.status === 'waiting') await post(`/api/tasks/${id}/approve`, { tree: task.tree });
      if (task.status === 'paused') await insist(sluice, `/api/tasks/${id}/resume`, { body: {} });
    }
  }
}

async function verify(sluice, repo, ids) {
  const listed = await sluice.json('list', '--limit', '100000');
  assert.deepEqual(listed.map((task) => task.id).sort(), ids.toSorted(), 'tasks were lost or made twice');
  assert.equal(repo.git('branch', '--list', 'sluice/*').split('\n').length, ids.length);
  repo.git('fsck');

  let interrupted = 0;
  for (const id of ids) {
    const task = await insist(sluice, `/api/tasks/${id}`);
    assert.equal(repo.git('rev-list', `main..${task.branch}`), task.commit, `task ${id} has one commit`);
    assert.equal(repo.file(task.branch, 'log.txt'), 'one\ntwo', `task ${id} made its edit once`);

    const { chunks } = await insist(sluice, `/api/tasks/${id}/transcript`);
    const last = task.steps.findLast((step) => step.name === 'implement').id;
    const output = chunks
      .filter((chunk) => chunk.work === last)
      .flatMap((chunk) => chunk.entries)
      .map((entry) => entry.text ?? '');
    assert.equal(output.join(''), 'printed one\nprinted two\n', `task ${id} has its output once`);
    interrupted += task.steps.filter((step) => step.status === 'stopped').length;
  }
  return interrupted;
}
