import type { Effort } from '../../core/protocol/choice.ts';
import type { Access } from '../../core/protocol/jobs.ts';
import type { AgentInfo } from '../../core/protocol/queries.ts';
import type { Failure } from '../../core/protocol/reasons.ts';
import type { Entry, Usage } from '../../core/protocol/transcript.ts';
import type { MeterEvents } from '../metering/meter.ts';
import type { Confinement, Sandbox } from '../sandbox/sandbox.ts';
import type { Conversation } from './conversation.ts';
import type { Mailbox } from './mailbox.ts';

export interface AgentRequest {
  prompt: string;
  access: Access;
  sandbox: Sandbox;
  /** The agent adds its own program, variables and gateway. `home` is kept between a task's runs. */
  confinement: Pick<Confinement, 'worktree' | 'readOnly' | 'signal'> & { home: string };
  /** The folders of the task's attachments, by their paths in the sandbox. */
  attachments?: string[];
  /** Hosts that the owner named in `runner.yaml`. */
  allow: string[];
  /** Whether the repository's own hooks and MCP servers may run. */
  hooks: boolean;
  /** The task's own picks, which outrank the agent's settings. */
  model?: string;
  effort?: Effort;
  mailbox: Mailbox;
  /** It is resumed if it has an id, and takes this run's in turn. Without one the run starts afresh. */
  conversation?: Conversation;
  metering?: Metering;
  emit(entry: Entry): void;
}

export interface Metering extends Pick<MeterEvents, 'onCall' | 'onHeaders'> {
  /** Called before an agent that has a model starts. */
  open(account: { subscription: boolean }): Promise<void>;
  /** Throws to refuse a request to the model, and so to stop the agent. */
  beforeCall(): void;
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
  /** With no access, its model can call no tool. Turning down those that it asks leave for is not enough. */
  toolless?: boolean;
}

export interface Description {
  version: string | null;
  /** The model that it asks for unless a task picks another. Null leaves it to the CLI. */
  model: string | null;
  subscription: boolean;
  /** A shell command, or empty. */
  install: string;
  /** A sentence, or empty. */
  signIn: string;
  /** What comes along from the user's own set-up, and what does not, with the reason. */
  carried: string[];
  leftOut: string[];
}

export interface Agent {
  readonly info: AgentInfo;
  readonly capabilities: Capabilities;
  /** Throws, with the next step, if a run could not even start: a missing program, key or login. */
  ready(): Promise<void>;
  /** Cheap after the first call, and never throws. */
  describe(): Promise<Description>;
  run(request: AgentRequest): Promise<AgentResult>;
}
