import assert from 'node:assert/strict';
import { renderPrompt } from '../../runner/prompt/render.ts';
import { forItem, item, planningAgent, planOf } from '../support/planning.ts';
import { DATA, everyPrompt, WORDS } from '../support/prompts.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { startSluice } from '../support/sluice.ts';

async function withAgent(parts, action) {
  const config = { capacity: 20, memoryGb: 100, agents: { agent: planningAgent(parts) } };
  const sluice = await startSluice({ config });
  const repo = makeRepository(withChecks({ test: 'true' }));
  async function run(...options) {
    const task = await sluice.json('run', 'Change', '--repo', repo.path, '--yes', ...options);
    assert.equal(task.status, 'done');
    return task;
  }
  return action(run).finally(sluice.stop);
}

export function agentRuns() {
  return withAgent({ implement: 'touch a.txt' }, async (run) => {
    const count = async (workflow) => (await run('--workflow', workflow)).agentRuns.length;
    const row = { unit: 'runs', peer: 'the budget', target: 1 };
    return [
      { ...row, work: 'Agent runs for a clean small fix', ours: await count('quick'), theirs: 1 },
      { ...row, work: 'Agent runs for a full task with one item', ours: await count('full'), theirs: 7 },
    ];
  });
}

export async function promptSize() {
  const sizes = everyPrompt().map(
    async ([, sections]) =>
      (await renderPrompt(sections(), async () => DATA)).replaceAll(DATA, '').replaceAll(WORDS, '').length,
  );
  const ours = Math.max(...(await Promise.all(sizes)));
  return [
    {
      work: 'Text that Sluice adds to its longest prompt',
      unit: 'characters',
      ours,
      peer: 'the budget',
      theirs: 4000,
      target: 1,
    },
  ];
}

/** Five chains of four. Each level holds a slow item, in another chain each time, so that waiting for levels would show. */
const SECONDS = [
  [8, 1, 2, 1],
  [1, 8, 1, 3],
  [2, 1, 8, 1],
  [1, 3, 1, 8],
  [3, 2, 4, 2],
];

export function criticalPath() {
  const items = SECONDS.flatMap((chain, at) =>
    chain.map((seconds, level) => ({
      id: `c${at}l${level}`,
      seconds,
      needs: level > 0 ? [`c${at}l${level - 1}`] : [],
    })),
  );
  const plan = planOf(
    ...items.map(({ id, seconds, needs }) => item(id, { needs, description: `Takes ${seconds}` })),
  );
  const build = forItem("sleep $(sed -n 's/^Takes //p' /tmp/prompt); touch $item.txt");
  return withAgent({ plan: { plan }, build }, async (run) => {
    const { steps } = await run('--workflow', 'full', '--no-review');
    const ofItems = steps.filter(({ name }) => name === 'build' || name === 'integrate');
    const ours =
      Math.max(...ofItems.map(({ endedAt }) => endedAt)) -
      Math.min(...ofItems.map(({ startedAt }) => startedAt));
    const theirs = 1000 * Math.max(...SECONDS.map((chain) => chain.reduce((sum, seconds) => sum + seconds)));
    return [
      {
        work: 'A plan of 20 uneven items',
        unit: 'ms',
        ours,
        peer: 'its critical path',
        theirs,
        target: 1.15,
      },
    ];
  });
}
