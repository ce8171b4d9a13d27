import type { Env } from '../worker/env.ts';
import type { RunnerObject } from './runners/runner-object.ts';
import type { TaskObject } from './tasks/task-object.ts';
import type { WorkspaceObject } from './workspace/workspace-object.ts';

// A stub stays broken once its object has been reset, so each call gets a new one.

export function taskObject(env: Env, id: string): DurableObjectStub<TaskObject> {
  return env.TASKS.getByName(id);
}

export function runnerObject(env: Env, id: string): DurableObjectStub<RunnerObject> {
  return env.RUNNERS.getByName(id);
}

export function workspaceObject(env: Env): DurableObjectStub<WorkspaceObject> {
  return env.WORKSPACE.getByName('workspace');
}

export function nameOf(ctx: DurableObjectState): string {
  return String(ctx.id.name);
}
