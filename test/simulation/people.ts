import type { Command } from '../../core/engine/decide.ts';
import type { View } from '../../core/engine/view.ts';
import type { Person } from '../../core/protocol/api.ts';
import { mergeIntoBase } from '../../core/workflows/merge/follow-up.ts';
import { ALICE, BOB } from '../support/engine.ts';
import { call } from './platform/call.ts';
import type { Machine } from './runner/machine.ts';
import { SECOND } from './scheduler.ts';
import { Outage, type World } from './world.ts';

type Wish = (task: View, by: Person, world: World) => Command[];

const moveTo = ({ object }: Machine): Command => ({
  type: 'move',
  to: { runner: object.name, repo: '/repo' },
});

/** What a person does who only wants the task finished. */
const helpAlong: Wish = ({ status, reason, form, merged, runner }, by, { random, machines }) => {
  if (form?.gate) {
    const { tree } = form.gate;
    const approve = { type: 'approve', by };
    return random.chance(0.5) ? [{ ...approve, tree }] : [{ type: 'see', by, tree }, approve];
  }
  if (form) {
    const answerTo = ({ type, options }) => {
      const value = options ? random.pick([options[0], ...options]).value : 'Like this.';
      return type === 'choices' ? [value] : value;
    };
    const asked = form.fields.filter((field) => field.options?.length !== 0);
    return [
      {
        type: 'answer',
        by,
        form: form.id,
        answers: Object.fromEntries(asked.map((field) => [field.id, answerTo(field)])),
      },
    ];
  }
  if (reason === 'runner.offline') return [moveTo(machines.find(({ object }) => object.name !== runner))];
  if (status === 'paused') return [{ type: 'resume' }];
  if (status === 'failed' || status === 'cancelled') return [{ type: 'retry' }];
  return status === 'done' && !merged ? [{ type: 'follow-up', tree: mergeIntoBase }] : [];
};

/** What a person does who is hard to please. */
const findFault: Wish = (task, by, world) => {
  if (task.form?.gate) return [{ type: 'reject', by, message: 'Try again.' }];
  return task.steps.some(({ canSkip }) => canSkip) ? [{ type: 'skip' }] : helpAlong(task, by, world);
};

/** What people do whether or not it suits the task's state. */
const whims: Wish[] = [
  (_, by) => [{ type: 'reject', by, message: 'Not like that.' }],
  ({ tree }, by) => [{ type: 'approve', by, tree: tree ?? undefined }],
  ({ steps }, _, { random }) => [{ type: 'retry', from: random.pick(steps)?.id }],
  ({ steps }, _, { random }) => [{ type: 'retry', from: random.pick(steps.slice(-3))?.id }],
  () => [{ type: 'pause' }],
  () => [{ type: 'pause' }, { type: 'resume' }],
  (_, __, { random }) => [{ type: 'prioritize', priority: random.pick(['low', 'normal', 'high']) }],
  (_, by, { random }) => [{ type: 'steer', by, text: 'Mind the edges.', interrupt: random.chance(0.5) }],
  () => [{ type: 'skip' }],
  ({ form }) => [{ type: 'suggest', form: form?.id, field: 'q1' }],
  () => [{ type: 'cancel' }],
  () => [{ type: 'follow-up', tree: mergeIntoBase }],
  (_, __, { random }) => [{ type: random.pick(['archive', 'unarchive', 'delete']) }],
  (_, __, { random, machines }) => [moveTo(random.pick(machines))],
];

/** Two people who share one task. Each acts on what they saw a moment ago, and neither waits for the other. */
export class People {
  readonly #world: World;
  readonly #task: string;
  readonly #views: View[] = [];
  #requests = 0;

  constructor(world: World, task: string) {
    this.#world = world;
    this.#task = task;
  }

  /** Creates the task, and meddles with it until `endsAt`. */
  async meddle(endsAt: number): Promise<void> {
    const { random, scheduler, tasks } = this.#world;
    const habits = whims.filter(() => random.chance(0.5));
    const whimsy = habits.length > 0 ? random.pick([0.1, 0.3, 0.6]) : 0;
    // Nobody acts until each copy of this is answered: one that came after a delete would make the task anew.
    await this.#send({ type: 'create', spec: tasks.get(this.#task).witness.spec });

    const span = Math.max(0, endsAt - scheduler.elapsed);
    for (let left = random.spread(5, 50); left > 0; left--) {
      const wish = random.chance(whimsy)
        ? random.pick(habits)
        : random.pick([helpAlong, helpAlong, findFault]);
      scheduler.after(random.between(0, span), () => this.#act(wish));
    }
  }

  /** Gives a waiting or paused task the thing that it names. */
  unblock(): void {
    this.#act((task, ...rest) =>
      ['waiting', 'paused'].includes(task.status) ? helpAlong(task, ...rest) : [],
    );
  }

  async #act(wish: Wish): Promise<void> {
    const world = this.#world;
    const seen = await this.#insist((task) => task.read());
    if (!seen.ok) return;
    this.#views.push(seen.value);
    const shown = world.strikes('page stale') ? world.random.pick(this.#views) : seen.value;
    for (const command of wish(shown, world.random.pick([ALICE, BOB]), world)) {
      await this.#hesitate();
      await this.#send(command);
    }
  }

  async #send(command: Command): Promise<void> {
    const key = `${command.type}-${++this.#requests}`;
    const send = async () => {
      const { ok } = await this.#insist((task) => task.command(command, key));
      if (ok) this.#world.tasks.get(this.#task).witness.acknowledged.add(key);
    };
    await Promise.all([send(), this.#world.strikes('request repeated') && this.#hesitate().then(send)]);
  }

  /** As the CLI and the page do, when they cannot tell whether a request arrived. */
  async #insist(method) {
    for (;;) {
      try {
        return await call(this.#world, this.#world.tasks.get(this.#task).object, method);
      } catch (error) {
        if (!(error instanceof Outage)) throw error;
        await this.#hesitate();
      }
    }
  }

  #hesitate(): Promise<void> {
    const { scheduler, random } = this.#world;
    return new Promise((resolve) => scheduler.after(random.spread(1, 2 * SECOND), resolve));
  }
}
