import type { Effort } from '../../core/protocol/choice.ts';
import type { Access } from '../../core/protocol/jobs.ts';
import type { AgentInfo } from '../../core/protocol/queries.ts';
import type { Failure } from '../../core/protocol/reasons.ts';
import type { Entry, Usage } from '../../core/protocol/transcript.ts';
import type { Confinement, Sandbox } from '../sandbox/sandbox.ts';
import type { Mailbox } from './mailbox.ts';

export interface AgentRequest {
  prompt: string;
  access: Access;
  sandbox: Sandbox;
  /** The agent adds its own program, variables and gateway. `home` is kept between a task's runs. */
  confinement: Pick<Confinement, 'worktree' | 'readOnly' | 'signal'> & { home: string };
  /** Hosts that the owner named in `runner.yaml`. */
  allow: string[];
  /** Whether the repository's own hooks and MCP servers may run. */
  hooks: boolean;
  /** The task's own picks, which outrank the agent's settings. */
  model?: string;
  effort?: Effort;
  mailbox: Mailbox;
  emit(entry: Entry): void;
}

export interface AgentResult {
  /** Null only if the agent both said that it succeeded and exited with 0. */
  failure: Failure | null;
  reply: string;
  usage: Usage;
  refusedHosts: string[];
}

export interface Capabilities {
  /** It takes a message while it runs. */
  steering: boolean;
  /** A later run can go on with its conversation. */
  resume: boolean;
  vision: boolean;
  effort: boolean;
}

export interface Agent {
  readonly info: AgentInfo;
  readonly capabilities: Capabilities;
  /** Throws, with the next step, if a run could not even start: a missing program, key or login. */
  ready(): Promise<void>;
  run(request: AgentRequest): Promise<AgentResult>;
}
