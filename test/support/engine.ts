import { apply } from '../../core/engine/apply.ts';
import { Catalog } from '../../core/engine/catalog.ts';
import { decide } from '../../core/engine/decide.ts';
import { view } from '../../core/engine/view.ts';
import { catalog as builtIn } from '../../core/workflows/catalog.ts';

export const hash = (n) => String(n).padStart(40, '0');
export const ALICE = { id: 'alice', name: 'Alice' };
export const BOB = { id: 'bob', name: 'Bob' };

export const SPEC = {
  id: '0000000001',
  title: 'A task',
  request: 'A task',
  runner: 'local',
  repo: '/repo',
  base: { name: 'main', isBranch: true, commit: hash(100) },
  workflow: 'quick',
  agent: { name: 'agent', kind: 'command', scripted: false },
  spareAgents: [],
  choices: {},
  review: null,
  yes: false,
  dirty: false,
  mustPass: [],
  createdBy: ALICE,
};

export const checkpointAt = (tree) => ({ tree: hash(tree), base: hash(100), startTree: hash(0) });
const CHANGE = { files: [], fileCount: 1, diffCut: false };

/** The built-in steps and `steps`, with `tree` as the workflow. */
export function catalogOf(tree, steps = []) {
  return new Catalog([...builtIn.steps.values(), ...steps], { quick: { start: tree, takeOver: tree } });
}

/** A task in the pure engine, with the test in the part of the runner. */
export function startTask({ catalog = builtIn, ...spec } = {}) {
  const jobs = new Map();
  const task = {
    catalog,
    now: 1000,
    state: null,
    events: [],
    effects: [],
    send(command) {
      const { events, effects, state } = decide(task.catalog, task.state, { now: task.now, ...command });
      task.state = state;
      task.events.push(...events);
      task.effects.push(...effects);
      for (const effect of effects) if (effect.job) jobs.set(effect.work, effect.job);
      return task;
    },
    get view() {
      return view(task.state);
    },
    get replayed() {
      return JSON.parse(JSON.stringify(task.events)).reduce(apply, null);
    },
    get open() {
      return task.state.work.filter((work) => work.status === 'open').map((work) => work.node.name);
    },
    work: (name) => task.state.work.findLast((work) => work.node.name === name),
    job: (name) => jobs.get(task.work(name).id),
    report: (name, outcome) => task.send({ type: 'outcome', work: task.work(name).id, outcome }),
    finish: (name, value) => task.report(name, { ok: true, value: { notices: [], ...value } }),
    prepared() {
      task.finish('prepare', { checkpoint: checkpointAt(0) });
      return task.work('left-out') ? task.finish('left-out') : task;
    },
    wrote: (name, tree, reply = '') =>
      task.finish(name, { checkpoint: checkpointAt(tree), change: CHANGE, reply }),
    checked(verdict = 'passed', more = {}) {
      const check = { name: 'test', verdict, command: 'test', blocking: true, durationMs: 1, detail: 'why' };
      return task.finish('checks', {
        evidence: { tree: task.view.tree, checks: [check], warnings: [], ...more },
      });
    },
    implemented: () => task.prepared().finish('baseline').wrote('implement', 1),
    approved: () => task.send({ type: 'approve', by: ALICE, tree: task.view.tree }),
    committed: () =>
      task.finish('commit', { delivery: { branch: 'sluice/a', commit: hash(200), tree: task.view.tree } }),
  };
  return task.send({ type: 'create', spec: { ...SPEC, ...spec } });
}

/** The reason code that an action is refused with. */
export function refusalOf(action) {
  try {
    action();
  } catch (error) {
    return error.failure?.code ?? error;
  }
}
