import type { Person } from '../core/protocol/api.ts';
import type { Token } from '../core/protocol/people.ts';
import type { Permission, Role } from '../core/protocol/roles.ts';
import type { RunnerObject } from '../durable-objects/runners/runner-object.ts';
import type { Pass } from '../durable-objects/sockets.ts';
import type { TaskObject } from '../durable-objects/tasks/task-object.ts';
import type { WorkspaceObject } from '../durable-objects/workspace/workspace-object.ts';

export interface Env {
  DB: D1Database;
  TASKS: DurableObjectNamespace<TaskObject>;
  RUNNERS: DurableObjectNamespace<RunnerObject>;
  WORKSPACE: DurableObjectNamespace<WorkspaceObject>;
  /** The addresses that it may be reached at, separated by commas. On Cloudflare, routing sees to that. */
  ORIGINS?: string;
  /** The SHA-256 of the key that whoever installed Sluice holds. Without it nobody can become the owner. */
  SETUP_KEY_HASH?: string;
  /** Encrypts stored secrets, so it is set once and never replaced. 32 random bytes, as text. */
  SECRET_KEY?: string;
}

/** Who is asking, and with which token. A runner's token acts for that runner alone. */
export interface Caller {
  token: Pick<Token, 'id' | 'kind' | 'label'>;
  person: Person;
  role: Role;
  permissions: Permission[];
  runner: string | null;
}

/** One task, as a share link or its preview may see it. `token` is the id that its sockets end with. */
export interface Sight {
  taskId: string;
  token: string;
  pass: Pass;
}

export interface Api {
  Bindings: Env;
  Variables: { origin: string; caller: Caller; sight: Sight };
}
