import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { nextDeadline } from '../../core/engine/deadlines.ts';
import { view } from '../../core/engine/view.ts';
import { failure } from '../../core/protocol/reasons.ts';
import { actOnDraft, usedIn } from '../../core/protocol/suggestion-draft.ts';
import { catalog } from '../../core/workflows/catalog.ts';
import { storeOf } from '../../durable-objects/store.ts';
import { readAdvice } from '../../durable-objects/tasks/advice.ts';
import { TaskHost } from '../../durable-objects/tasks/host.ts';
import { Storage } from '../simulation/platform/storage.ts';
import { ALICE, checkpointAt, refusalOf, SPEC } from '../support/engine.ts';

const TEXT = 'advised-text';
const RUN = {
  agent: 'agent',
  model: null,
  tokens: { input: 1, output: 1, cacheRead: 0, cacheWrite: 0 },
  promptChars: 1,
  costUsd: 0.5,
};
const advised = (answer = TEXT) => ({
  ok: true,
  value: { advice: { answer, reason: TEXT, sources: [] } },
  run: RUN,
});
const failed = (code) => ({
  ok: false,
  failure: { ...failure(code, 'x'), detail: TEXT, until: 1 },
  run: RUN,
});

const ASK = {
  a: { label: 'A?', default: 'usual' },
  b: { label: 'B?', type: 'choice', options: ['x', 'y'], required: false },
};

/** A real task on real tables, at the first of two forms, with the test in the part of the runner. */
async function atForm({ ask = ASK, before = [], ...spec } = {}) {
  const storage = new Storage();
  const effects = [];
  const store = { ...storeOf({ storage }), now: () => task.now };
  const host = new TaskHost(store, catalog, {
    deliver: async (_, effect) => void effects.push(effect),
    publish: async () => {},
    showState() {},
    showChunk() {},
  });
  const task = {
    now: 1000,
    host,
    effects,
    get view() {
      return view(host.state, (id) => readAdvice(store, id));
    },
    get states() {
      return task.view.suggestions.map(({ state }) => state);
    },
    get runs() {
      return effects.filter(({ job }) => job?.type === 'suggest@1');
    },
    get stored() {
      return JSON.stringify(storage.tables.map((table) => storage.query(`SELECT * FROM ${table}`)));
    },
    async send(command) {
      host.handle(command);
      await host.settled();
    },
    report: ({ work }, outcome) =>
      host.receive('local', {
        task: SPEC.id,
        work,
        from: 0,
        reports: [
          { type: 'entry', entry: { type: 'text', text: work.startsWith('suggest') ? TEXT : '' } },
          { type: 'outcome', outcome },
        ],
      }),
    steer: (text = 'Mind this.') => task.send({ type: 'steer', by: ALICE, text, interrupt: false }),
    answer: (answers, used) =>
      task.send({ type: 'answer', by: ALICE, form: task.view.form.id, answers, used }),
    retry: (field) => task.send({ type: 'suggest', form: task.view.form.id, field }),
    wait(ms) {
      task.now += ms;
      return task.send({ type: 'tick' });
    },
  };
  const first = { id: 'first', ask };
  const steps = [
    before.length > 0 ? { parallel: [first, ...before] } : first,
    { id: 'second', ask: { c: { label: 'C?' } } },
  ];
  await task.send({ type: 'create', spec: { ...SPEC, workflow: 'own', definition: { steps }, ...spec } });
  await task.report(effects[0], { ok: true, value: { checkpoint: checkpointAt(0), notices: [] } });
  await task.report(
    effects.find(({ job }) => job?.type === 'left-out@1'),
    { ok: true, value: { notices: [] } },
  );
  return task;
}

test('no sequence of suggestion actions changes an answer or moves a task', async () => {
  const outcomes = [
    advised(),
    advised('x'),
    advised('a\n'.repeat(20)),
    { ok: true, value: { note: 'weak' } },
    { ok: true, value: { checkpoint: checkpointAt(5), decision: 'approve', reply: TEXT } },
    ...['agent.usage_limit', 'budget.task', 'agent.failed', 'runner.interrupted', 'task.paused'].map(failed),
  ];
  const action = fc.record({
    kind: fc.constantFrom('use', 'undo', 'decline', 'restore', 'retry', 'ends', 'ends', 'held', 'time'),
    pick: fc.nat(),
    outcome: fc.oneof(fc.constantFrom(...outcomes.slice(0, 2)), fc.constantFrom(...outcomes)),
  });
  const apartFromAdvice = ({ suggestions, runs, version, updatedAt, ...rest }) => rest;
  let uses = 0;

  const property = fc.asyncProperty(
    fc.array(action, { maxLength: 40, size: 'max' }),
    fc.boolean(),
    async (actions, yes) => {
      const task = await atForm({ yes });
      const [before, sent] = [apartFromAdvice(task.host.state), task.effects.length];
      let draft = { answers: { a: 'mine', b: 'y' }, marks: {} };

      for (const { kind, pick, outcome } of actions) {
        const [suggestion, run] = [
          task.view.suggestions[pick % 2],
          task.runs.at(-1 - (pick % Math.min(3, task.runs.length))),
        ];
        if (kind === 'retry') await (suggestion.canRetry && task.retry(suggestion.field));
        else if (kind === 'ends') await task.report(run, outcome);
        else if (kind === 'held')
          await task.send({ type: 'held', work: run.work, reason: pick % 2 ? failure('runner.busy') : null });
        else if (kind === 'time') await task.wait(pick % 1_000_000);
        else draft = actOnDraft(draft, kind, suggestion);
        expect(apartFromAdvice(task.host.state)).toEqual(before);
        for (const { state, advice } of task.view.suggestions)
          expect(advice !== null).toBe(state === 'fresh');
      }
      expect(task.effects.slice(sent).filter(({ work }) => !work.startsWith('suggest_'))).toEqual([]);

      uses += usedIn(draft).length;
      const undone = task.view.suggestions.reduce((now, one) => actOnDraft(now, 'undo', one), draft);
      expect(undone.answers).toEqual({ a: 'mine', b: 'y' });
      await task.answer({});
      expect(task.host.state.work.find(({ node }) => node.name === 'own.first').output).toEqual({
        a: 'usual',
      });
      expect(task.stored).not.toContain(TEXT);
    },
  );
  await fc.assert(property, { seed: 8, numRuns: 150 });
  expect(uses).toBeGreaterThan(20);
});

test('the questions show at once, and each then gets its own run, three at a time and for twenty', async () => {
  const task = await atForm({
    ask: Object.fromEntries(Array.from({ length: 21 }, (_, index) => [`q${index}`, { label: `Q${index}?` }])),
  });
  expect([task.view.status, task.states]).toEqual(['waiting', [...Array(20).fill('loading'), 'unavailable']]);
  expect(task.runs.map(({ job }) => job.input.question.label)).toEqual(['Q0?', 'Q1?', 'Q2?']);
  await task.report(task.runs[1], advised());
  expect([task.states[1], task.runs.length, task.runs[3].job.input.spent.usd]).toEqual(['fresh', 4, 0.5]);
});

test.each([
  ['no_safe_suggestion', { ok: true, value: { note: 'weak' } }],
  ['no_safe_suggestion', advised('y'.repeat(1000))],
  ['unavailable', failed('budget.task')],
  ['unavailable', failed('agent.usage_limit')],
  ['failed', failed('agent.failed')],
  ['failed', advised('no option')],
])('a run can end as %s, and be tried again', async (state, outcome) => {
  const task = await atForm();
  await task.report(task.runs[1], outcome);
  expect([task.view.status, task.states[1]]).toEqual(['waiting', state]);
  await task.retry('b');
  await task.retry('b');
  expect([task.states[1], task.runs.length]).toEqual(['loading', 3]);
});

test('its text goes as soon as the tree changes, and a draft that began from it is asked about', async () => {
  const task = await atForm({ before: [{ agent: 'Write.' }] });
  await task.report(task.runs[0], advised());
  const { id } = task.view.suggestions[0].advice;
  const value = { checkpoint: checkpointAt(1), reply: '', notices: [] };
  await task.report(
    task.effects.find(({ job }) => job?.type === 'agent@1'),
    { ok: true, value },
  );

  expect(task.states).toEqual(['stale', 'stale']);
  expect(task.effects).toContainEqual({ type: 'abort', runner: 'local', work: task.runs[1].work });
  await task.report(task.runs[1], advised('x'));
  expect([task.states, task.view.agentRuns.length]).toEqual([['stale', 'stale'], 2]);
  expect(task.stored).not.toContain(TEXT);

  const answer = { type: 'answer', by: ALICE, form: task.view.form.id, answers: {}, used: [id] };
  expect(refusalOf(() => task.host.handle(answer))).toBe('suggestion.stale');
  await task.wait(2000);
  expect(task.runs.at(-1).job.input.checkpoint).toEqual(checkpointAt(1));
});

test('changes that come together cost one run, and endless ones a bounded number', async () => {
  const task = await atForm({ ask: { a: ASK.a } });
  for (let count = 0; count < 5; count++) await task.steer().then(() => task.wait(1000));
  expect(task.runs).toHaveLength(1);
  for (let count = 0; count < 5; count++) await task.wait(60_000).then(() => task.steer());
  expect([task.runs.length, task.states, nextDeadline(task.host.state)]).toEqual([3, ['stale'], Infinity]);

  while (task.view.suggestions[0].canRetry)
    await task.retry('a').then(() => task.report(task.runs.at(-1), advised()));
  expect(task.runs).toHaveLength(10);
  await expect(task.retry('a')).rejects.toThrow('at most 10');
});

test("the next round's runs are told the answers that were sent, and no advice", async () => {
  const task = await atForm();
  await task.report(task.runs[0], advised());
  await task.answer({ b: 'y' }, [task.view.suggestions[0].advice.id]);
  expect(task.runs.at(-1).job.input.answers).toEqual([
    { question: 'A?', answer: 'usual' },
    { question: 'B?', answer: 'y' },
  ]);
});

test('a pause stops its runs until the task goes on, and the end of the task deletes its text', async () => {
  const task = await atForm();
  await task.report(task.runs[0], advised());
  await task.send({ type: 'pause' });
  await task.wait(60_000);
  expect([task.runs.length, task.effects.some(({ type }) => type === 'abort')]).toEqual([2, true]);
  await task.send({ type: 'resume' });
  expect([task.states, task.runs.length, task.stored.includes(TEXT)]).toEqual([
    ['fresh', 'loading'],
    3,
    true,
  ]);
  await task.send({ type: 'cancel' });
  expect([task.states, task.stored.includes(TEXT)]).toEqual([[], false]);
});
