import { registerHooks } from 'node:module';
import type { Command } from '../../core/engine/decide.ts';
import type { Spec } from '../../core/engine/state.ts';
import { type Summary, type View, view } from '../../core/engine/view.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { attempt } from '../../core/protocol/result.ts';
import { catalog } from '../../core/workflows/catalog.ts';
import { storeOf } from '../../durable-objects/store.ts';
import { TaskHost } from '../../durable-objects/tasks/host.ts';
import { checkAlarm, checkReplay } from './invariants.ts';
import { call } from './platform/call.ts';
import { SimulatedObject } from './platform/object.ts';
import { Witness } from './witness.ts';
import type { World } from './world.ts';

const BASE_CLASS =
  'export class DurableObject { constructor(ctx, env) { Object.assign(this, { ctx, env }) } }';
registerHooks({
  resolve: (specifier, context, next) =>
    specifier === 'cloudflare:workers'
      ? { url: `data:text/javascript,${BASE_CLASS}`, shortCircuit: true }
      : next(specifier, context),
});
const { RunnerObject } = await import('../../durable-objects/runners/runner-object.ts');

/** The objects of one run, and the calls between them. */
export class ControlPlane {
  readonly #world: World;
  readonly #workspace: SimulatedObject;
  readonly #runners = new Map<string, SimulatedObject>();

  constructor(world: World) {
    this.#world = world;
    const unlisted = new Set<string>();
    this.#workspace = new SimulatedObject(world, 'workspace', () => lists(world, unlisted));
  }

  addRunner(name: string): SimulatedObject {
    const world = this.#world;
    const taskStub = (id: string) => {
      const { object } = world.tasks.get(id);
      return {
        receive: (runner, batch) => call(world, object, (task) => task.host.receive(runner, batch)),
        command: (command) => call(world, object, (task) => task.command(command)),
      };
    };
    const workspaceStub = () => ({ runnersChanged: () => call(world, this.#workspace, () => {}) });
    const env = { TASKS: { getByName: taskStub }, WORKSPACE: { getByName: workspaceStub } };
    const object = new SimulatedObject(world, name, (ctx) => new RunnerObject(ctx, env));
    this.#runners.set(name, object);
    return object;
  }

  addTask(spec: Spec): void {
    const world = this.#world;
    const witness = new Witness(world, spec);
    const object = new SimulatedObject(world, spec.id, (ctx) => this.#task(ctx, witness));
    object.onRetire = (task) => checkReplay(world, object, task.host.state);
    world.tasks.set(spec.id, { object, witness });
  }

  /** In place of `TaskObject`, which keeps its host's state out of sight. */
  #task(ctx, witness: Witness) {
    const world = this.#world;
    const host = new TaskHost(storeOf(ctx), catalog, {
      deliver: (task, effect, finished) => {
        world.scheduler.current.whenDurable(() => witness.sent(effect));
        return call(world, this.#runners.get(effect.runner), (runner) => {
          runner.deliver(task, effect, finished);
          world.scheduler.current.whenDurable(() => witness.arrived(effect));
        });
      },
      publish: (summary) => call(world, this.#workspace, (workspace) => workspace.publish(summary)),
      unlist: (task) => call(world, this.#workspace, (workspace) => workspace.unlist(task)),
      showState: () => {},
      showChunk: () => {},
      report: (error) => world.report(error),
    });
    const existing = () => (host.state && !host.state.deleted ? host.state : fail('task.not_found'));
    const taken: [Command, string, View | undefined][] = [];

    return {
      host,
      alarm: () => host.wake(),
      read: () => attempt(() => view(existing())),
      command: (command: Command, key?: string) =>
        attempt(() => {
          const before = command.type === 'create' ? undefined : existing();
          host.handle(command, key);
          world.trace?.(ctx.id.name, 'takes', key ?? '', JSON.stringify(command));
          if (key) taken.push([command, key, before && view(before)]);
        }),
      committed() {
        for (const request of taken.splice(0)) witness.took(...request);
        if (host.state) checkAlarm(world, ctx);
      },
    };
  }
}

/** In place of `WorkspaceObject` and D1. The highest version stays, and nothing lists a deleted task again. */
function lists({ listed, scheduler }: World, unlisted: Set<string>) {
  return {
    publish: (summary: Summary) =>
      scheduler.current.whenDurable(() => {
        const isNewer = summary.version > (listed.get(summary.id)?.version ?? 0);
        if (isNewer && !unlisted.has(summary.id)) listed.set(summary.id, summary);
      }),
    unlist: (task: string) =>
      scheduler.current.whenDurable(() => {
        listed.delete(task);
        unlisted.add(task);
      }),
  };
}
