import { isDeepStrictEqual } from 'node:util';
import { openForm } from '../../core/engine/facts.ts';
import type { State } from '../../core/engine/state.ts';
import { freshIn, isLoading } from '../../core/engine/suggestions/slot.ts';
import { summarize } from '../../core/engine/view.ts';
import { documents } from '../../core/protocol/frames.ts';
import { JobTable } from '../../durable-objects/runners/job-table.ts';
import { storeOf } from '../../durable-objects/store.ts';
import { readDocument } from '../../durable-objects/tasks/documents.ts';
import { Ledger } from '../../durable-objects/tasks/ledger.ts';
import { Transcript } from '../../durable-objects/tasks/transcript.ts';
import type { SimulatedObject } from './platform/object.ts';
import type { Witness } from './witness.ts';
import type { World } from './world.ts';

interface Subject {
  world: World;
  object: SimulatedObject;
  witness: Witness;
  state: State;
}

/** Each gives what is wrong with a task once all is quiet, if anything is. */
const atRest: Record<string, (subject: Subject) => Iterable<string>> = {
  *'an acknowledged input is never lost'({ world, object, witness, state }) {
    for (const key of witness.acknowledged) if (!state.handled.includes(key)) yield `the request ${key}`;

    const printed = printedLines(object);
    for (const { id, facts, status, assignment } of state.work) {
      if (facts?.change) {
        const diff = readDocument(storeOf(object.ctx), documents.diff(facts.checkpoint));
        if (diff !== world.history.diffOf(facts.checkpoint.tree)) yield `the diff of ${id}`;
      }
      if (status !== 'done' || assignment.to !== 'runner') continue;
      if (assignment.job === 'agent@1' && !state.runs.some(({ work }) => work === id))
        yield `the cost of ${id}`;
      const run = witness.runs.find(({ job }) => job.work === id);
      const stored = printed.filter(([runId]) => runId === run.id).length;
      if (stored < run.printed && !run.mayBeForgotten) yield `some output of ${id}`;
    }
  },

  *'no effect counts twice'({ object, witness, state }) {
    if (new Set(state.handled).size < state.handled.length) yield 'a request';
    if (new Set(state.runs.map(({ costUsd }) => costUsd)).size < state.runs.length) yield 'a cost';
    const last = new Map<number, number>();
    for (const [run, line] of printedLines(object)) {
      if (line <= (last.get(run) ?? -1)) yield `line ${line} of ${witness.runs[run].job.work}, or its order`;
      last.set(run, line);
    }
  },

  *'what a task says it delivered is on the branch'({ world: { history, machines }, state }) {
    const isOn = (branch: string, commit: string) =>
      machines.some(
        ({ branches }) => branches.has(branch) && history.isAncestor(commit, branches.get(branch)),
      );
    const deliveries = state.work.flatMap(({ facts }) => facts?.delivery ?? []);
    for (const { branch, commit } of deliveries)
      if (!isOn(branch, commit)) yield `${commit} is not on ${branch}`;
    if (state.ended?.status === 'done' && deliveries.length === 0) yield 'it is done, with no commit';
  },

  *'every task ends or waits for a named thing'({ world, state }) {
    const { status, reason, headline } = summarize(state);
    const { isGone } = world.machines.find(({ object }) => object.name === state.spec.runner);
    if (state.moving) yield 'it is still moving';
    if (status === 'running' || (status === 'queued' && !(isGone && reason === 'runner.offline')))
      yield `it is ${status}, and nothing is left to happen: ${headline}`;
    if (reason === 'internal') yield headline;
    const open = state.work.filter((work) => work.status === 'open');
    if (state.ended && open.length > 0) yield `it has ended with ${open[0].id} open`;
  },

  *'a suggestion settles, and its text lasts only while it is fresh'({ world, object, state }) {
    const { isGone } = world.machines.find(({ object }) => object.name === state.spec.runner);
    const isHeld = isGone || state.paused;
    for (const slot of state.suggestions) if (isLoading(slot) && !isHeld) yield `${slot.field} is loading`;
    const stored = object.storage.query('SELECT id FROM advice').map(({ id }) => id);
    const fresh = openForm(state) ? freshIn(state.suggestions) : [];
    if (String(stored.sort()) !== String(fresh.sort())) yield `[${stored}] are stored for [${fresh}]`;
  },

  *'every effect reaches its runner'({ witness, state }) {
    for (const [name, { type, work }] of witness.unarrived) {
      // The job of a step that has ended meanwhile is rightly not sent again.
      if (type !== 'dispatch' || !state.work.some(({ id }) => id === work)) yield `${name} never did`;
    }
  },

  *'all queues drain'({ object }) {
    if (new Ledger(storeOf(object.ctx)).nextEffect()) yield 'the outbox';
  },

  *'the lists are current'({ world, state }) {
    // A task does not publish a summary that differs only in its version.
    const [listed, current] = [world.listed.get(state.spec.id), summarize(state)];
    if (!isDeepStrictEqual({ ...listed, version: 0 }, { ...current, version: 0 }))
      yield `they show ${JSON.stringify(listed)} for ${JSON.stringify(current)}`;
  },
};

export function checkAtRest(world: World): void {
  for (const [id, { object, witness }] of world.tasks) {
    object.evict();
    const state = storedState(object);
    if (witness.isDeleted) {
      if (object.storage.tables.length > 0) world.violate('a deleted task is gone', `${id} is still stored`);
      if (world.listed.has(id)) world.violate('a deleted task is gone', `${id} is still listed`);
    } else if (!state) world.violate('an acknowledged input is never lost', `task ${id} as a whole`);
    else {
      for (const [invariant, check] of Object.entries(atRest)) {
        for (const wrong of check({ world, object, witness, state }))
          world.violate(invariant, `task ${id}: ${wrong}`);
      }
    }
  }

  for (const { object, disk } of world.machines.filter(({ isGone }) => !isGone)) {
    const [job] = new JobTable(storeOf(object.ctx)).allOpen();
    const [file] = disk.files.keys();
    if (job) world.violate('all queues drain', `${object.name} still has the job ${job.task}.${job.work}`);
    if (file) world.violate('all queues drain', `${object.name} still has the file ${file}`);
  }
}

export function checkReplay(world: World, object: SimulatedObject, live: State | null): void {
  // Through JSON, to which a missing field and an undefined one are the same.
  const [replayed, kept] = [JSON.stringify(storedState(object)), JSON.stringify(live)];
  if (replayed !== kept && !isDeepStrictEqual(JSON.parse(replayed), JSON.parse(kept)))
    world.violate('replay equals live state', `task ${object.name}: ${replayed} against ${kept}`);
}

/** Later requests would flush the outbox too, and so hide a missing alarm from the checks at rest. */
export function checkAlarm(world: World, ctx): void {
  if (!ctx.storage.alarm && new Ledger(storeOf(ctx)).nextEffect())
    world.violate('every effect reaches its runner', `task ${ctx.id.name}: its outbox waits, with no alarm`);
}

export function storedState(object: SimulatedObject): State | null {
  return new Ledger(storeOf(object.ctx)).state;
}

/** The run and the number of each line in a task's transcript. */
function printedLines(object: SimulatedObject): number[][] {
  const { chunks } = new Transcript(storeOf(object.ctx)).page(0, Infinity, 'oldest');
  const entries = chunks.flatMap((chunk) => chunk.entries).filter(({ type }) => type === 'text');
  return entries.map(({ text }) => text.split(':').map(Number));
}
