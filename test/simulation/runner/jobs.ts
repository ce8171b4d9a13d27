import type { Checkpoint } from '../../../core/protocol/evidence.ts';
import { documents } from '../../../core/protocol/frames.ts';
import { type JobInput, type JobType, jobs } from '../../../core/protocol/jobs.ts';
import { WorkPlan } from '../../../core/protocol/plan.ts';
import { fail, failure, SluiceError } from '../../../core/protocol/reasons.ts';
import { item, planOf } from '../../support/planning.ts';
import type { Process } from '../scheduler.ts';
import type { World } from '../world.ts';
import { JobRun } from './job-run.ts';
import type { Machine } from './machine.ts';

const CHANGE = { files: [], fileCount: 1, diffCut: false };
const TOKENS = { input: 1, output: 1, cacheRead: 0, cacheWrite: 0 };
const CLAIM = {
  path: 'a',
  line: 1,
  quote: 'a',
  title: 'Wrong',
  why: '',
  dimension: 'correctness',
  severity: 'high',
};
const PLAN = WorkPlan.parse(planOf(item('a'), item('b'), item('c', { needs: ['a'] })));
const ANY_READERS_REPLY = {
  approach: '',
  issues: [],
  plan: PLAN,
  claims: [CLAIM],
  verdicts: [{ id: 'c1', verdict: 'stands', why: '' }],
  tests: [{ id: 'c1', path: 'a.test', content: '' }],
};

/** What each job does to the model of git. Commit and merge follow the real handlers rule by rule. */
const models: { [T in JobType]: (input: JobInput<T>, run: JobRun) => Promise<unknown> } = {
  async 'prepare@1'({ base }, run) {
    await run.work();
    const tree = run.history.treeOf(base);
    return { checkpoint: { base, tree, startTree: tree }, notices: [] };
  },

  async 'baseline@1'({ checkpoint }, run) {
    await waitForRoom(run);
    await open(checkpoint, run);
    await run.work();
    return { notices: [] };
  },

  async 'agent@1'({ checkpoint: from, access, prompt }, run) {
    const { history, random, job, witness } = run;
    await waitForRoom(run);
    await open(from, run);
    const bill = () =>
      job.attach({ run: { agent: 'agent', model: null, tokens: TOKENS, promptChars: 1, costUsd: run.id } });
    if (access === 'read') {
      await run.work().finally(bill);
      const reply = { ...ANY_READERS_REPLY, questions: [{ label: 'How?', blocking: random.chance(0.2) }] };
      return { reply: random.chance(0.15) ? 'Looks fine.' : JSON.stringify(reply), notices: [] };
    }
    const heard = job.mailbox.take();
    for (const { id } of heard) job.mailbox.delivered(id);
    // A message asks for new work, also of a step that has finished once.
    const asked = heard.length + prompt.filter(({ title }) => title === 'Message').length;
    const [step] = job.work.split('_');
    const edit = `${job.task}/${step}+${asked}`;
    const edits = history.editsOf(from.tree);
    witness.editing(edit, edits);

    const limit = new SluiceError({ ...failure('agent.usage_limit'), until: Date.now() + 5000 });
    const error = await run.work().then(
      () => random.chance(0.05) && limit,
      (thrown) => thrown,
    );
    bill();
    // Few variants, so that a step that runs again sometimes comes to the same tree.
    const made = error
      ? [`${edit}:begun`]
      : random.chance(0.1)
        ? []
        : [`${edit}:done${random.between(1, 2)}`];
    const checkpoint = { ...from, tree: history.tree([...edits, ...made]) };
    const change = publish(checkpoint, run);
    job.attach({ saved: { checkpoint, change } });
    if (error) throw error;
    return { checkpoint, change, reply: random.chance(0.1) ? 'QUESTION: How?' : '', notices: [] };
  },

  async 'checks@1'({ checkpoint }, run) {
    await waitForRoom(run);
    await open(checkpoint, run);
    await run.work();
    const verdict = run.random.pick(['passed', 'passed', 'passed', 'passed', 'regressed', 'skipped']);
    run.witness.checked(checkpoint, verdict);
    const check = { name: 'test', verdict, command: 'test', blocking: true, durationMs: 1, detail: '' };
    return { evidence: { tree: checkpoint.tree, checks: [check], warnings: [] }, notices: [] };
  },

  async 'suggest@1'({ checkpoint }, run) {
    await waitForRoom(run);
    await open(checkpoint, run);
    run.job.attach({ run: { agent: 'agent', model: null, tokens: TOKENS, promptChars: 1, costUsd: run.id } });
    await run.work();
    run.world.note('suggestion');
    return run.random.chance(0.2)
      ? { note: 'weak' }
      : { advice: { answer: 'So.', reason: 'Hence.', sources: [] } };
  },

  async 'check-plan@1'({ text }, run) {
    await run.work();
    return { read: { ...PLAN, text }, problems: run.random.chance(0.3) ? ['line 1: wrong'] : [] };
  },

  async 'integrate@1'({ checkpoint: ours, from, to }, run) {
    const { history, random, witness, world } = run;
    for (const tree of [ours.tree, from, to]) await open({ ...ours, tree }, run);
    await run.work();
    const made = history.editsOf(to).filter((edit) => !history.editsOf(from).includes(edit));
    for (const edit of made) witness.editing(edit.replace(/:\w+$/, ''), history.editsOf(ours.tree));
    const checkpoint = { ...ours, tree: history.tree([...history.editsOf(ours.tree), ...made]) };
    const change = publish(checkpoint, run);
    const clashes = ours.tree !== from && random.chance(0.3);
    world.note(clashes ? 'item in conflict' : 'item merged');
    return {
      onto: ours.tree,
      ...(clashes ? { conflict: { tree: checkpoint.tree, paths: ['a'] } } : { checkpoint, change }),
    };
  },

  async 'check-resolution@1'(_, run) {
    await run.work();
    return run.random.chance(0.2) ? fail('conflict.unresolved', 'a') : { oneSided: [] };
  },

  async 'run@1'({ checkpoint: from }, run) {
    const { history, job, random, witness } = run;
    await open(from, run);
    const edit = `${job.task}/${job.work.split('_')[0]}`;
    witness.editing(edit, history.editsOf(from.tree));
    await run.work();
    run.world.note('own command');
    const checkpoint = { ...from, tree: history.tree([...history.editsOf(from.tree), `${edit}:done`]) };
    return { checkpoint, change: publish(checkpoint, run), ok: random.chance(0.7), output: '', notices: [] };
  },

  async 'scope@1'({ checkpoint }, run) {
    await open(checkpoint, run);
    return {
      tree: checkpoint.tree,
      parts: ['0', '1'].map((id) => ({ id, paths: [id] })),
      leftOut: [],
      isCut: false,
    };
  },

  async 'verify@1'({ claims }, run) {
    await run.work();
    const verified = { id: 'c1', inScope: true, removed: false, passages: [], flaggedBefore: 0 };
    const kept =
      claims.length > 0 && run.random.chance(0.5) ? [{ ...run.random.pick(claims), ...verified }] : [];
    return { claims: kept, dropped: 0, overflow: 0 };
  },

  async 'confirm@1'({ checkpoint, tests }, run) {
    await run.work();
    const test = { path: 'a.test', blob: checkpoint.tree, check: 'test' };
    return { trials: tests.map(({ id }) => ({ id, test, note: '' })) };
  },

  async 'add-tests@1'({ checkpoint: from }, run) {
    const { history, job } = run;
    await open(from, run);
    const checkpoint = {
      ...from,
      tree: history.tree([...history.editsOf(from.tree), `${job.task}/${job.work}:test`]),
    };
    run.world.note('finding confirmed');
    return { checkpoint, change: publish(checkpoint, run) };
  },

  async 'commit@1'({ branch, previous, checkpoint }, run) {
    const { history, machine } = run;
    const { base, tree } = checkpoint;
    await open(checkpoint, run);
    await run.work({ stoppable: false });
    const tip = machine.branches.get(branch);
    if (tip && history.treeOf(tip) === tree && history.isAncestor(base, tip)) {
      run.world.note('commit found again');
      return { delivery: { branch, commit: tip, tree } };
    }
    if (tip && tip !== previous) fail('delivery.branch_taken', branch);

    const commit = history.commit(tree, previous ? [base, previous] : [base]);
    await deliver(branch, commit, run);
    run.world.note('commit');
    return { delivery: { branch, commit, tree } };
  },

  async 'merge@1'({ delivery, base, into }, run) {
    const { history, machine } = run;
    await run.work({ stoppable: false });
    const tip = machine.branches.get(into);
    if (tip === base) {
      await deliver(into, delivery.commit, run);
      run.world.note('merge');
      return { merged: true };
    }

    const startTree = history.treeOf(tip);
    const tree = history.tree([...history.editsOf(startTree), ...history.editsOf(delivery.tree)]);
    if (tree === startTree) return { merged: true };
    run.world.note('merge onto a moved base');
    const checkpoint = { base: tip, startTree, tree };
    return { merged: false, checkpoint, change: publish(checkpoint, run) };
  },

  async 'handover@1'(_, run) {
    await run.work({ stoppable: false });
    upload(documents.bundle(run.job.work), [...run.trees].join(), run);
    return {};
  },

  async 'forget@1'(_, run) {
    run.trees.clear();
    return {};
  },

  'detach@1': async () => ({}),
  'left-out@1': async () => ({ notices: [] }),
  'release@1': async () => ({}),
};

export function handlersOn(world: World, machine: Machine, process: Process) {
  const handlerOf = (type: JobType) => (input, job) => {
    if (!process.alive) return new Promise(() => {});
    if (!models[type]) world.violate('every job has a model', type);
    return models[type](input, new JobRun(world, machine, job, jobs[type].limitMs));
  };
  return Object.fromEntries(Object.keys(jobs).map((type) => [type, handlerOf(type)]));
}

async function waitForRoom(run: JobRun): Promise<void> {
  if (!run.world.strikes('runner busy')) return;
  run.job.report({ type: 'held', reason: failure('runner.busy') });
  await run.pause(run.job.signal);
  run.job.report({ type: 'held', reason: null });
}

/** After a move, a tree comes from the task's bundle or else from its diff. */
async function open(checkpoint: Checkpoint, { history, job, trees, world }: JobRun): Promise<void> {
  const { tree, startTree } = checkpoint;
  if (tree === startTree || trees.has(tree)) return;
  if ((await job.download(documents.bundle())).includes(tree)) world.note('tree from a bundle');
  else if ((await job.download(documents.diff(checkpoint))) === history.diffOf(tree))
    world.note('tree from a diff');
  else fail('checkpoint.lost');
  trees.add(tree);
}

function publish(checkpoint: Checkpoint, run: JobRun) {
  run.trees.add(checkpoint.tree);
  upload(documents.diff(checkpoint), run.history.diffOf(checkpoint.tree), run);
  return CHANGE;
}

function upload(document: string, content: string, { job }: JobRun): void {
  for (const [part, text] of [content.slice(0, 8), content.slice(8)].entries())
    job.report({ type: 'part', document, part, text });
}

/** The pause leaves room for a crash between moving the branch and saying so. */
async function deliver(branch: string, commit: string, run: JobRun): Promise<void> {
  run.witness.delivered(run.history.treeOf(commit));
  run.machine.branches.set(branch, commit);
  await run.pause();
}
