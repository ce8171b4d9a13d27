export { RunnerObject } from '../durable-objects/runners/runner-object.ts';
export { TaskObject } from '../durable-objects/tasks/task-object.ts';
export { WorkspaceObject } from '../durable-objects/workspace/workspace-object.ts';
export { app as default } from './app.ts';
