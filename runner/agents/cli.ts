import type { Effort } from '../../core/protocol/choice.ts';
import type { Access } from '../../core/protocol/jobs.ts';
import type { ModelRoute } from '../network/gateway.ts';
import type { Account } from './accounts/account.ts';
import type { Capabilities } from './agent.ts';
import type { Report, Session } from './run.ts';
import type { CliSettings } from './settings.ts';

/** All that differs from one agent CLI to the next. */
export interface Cli {
  title: string;
  program: string;
  /** Its name on npm, if its maker publishes it there. */
  package?: string;
  /** The command that installs it, if it has no package. */
  installer?: string;
  /** Folders in the user's home that only this CLI's installer uses. */
  installFolders?: string[];
  /** It borrows another kind's program, so it is offered only if `runner.yaml` names it. */
  isPreset?: boolean;
  signIn: string;
  /** An older one lacks a flag that Sluice relies on. */
  oldest?: string;
  capabilities: Capabilities;
  layout: Layout;
  /** The repository's files of instructions, and its folders of skills, that it finds by itself. */
  finds(run: CliRun): string[];
  /** Its instructions can name a file with `@`, and it reads each file once. */
  hasImports?: boolean;
  /** It would read nothing from its folder, so instructions and skills go into the prompt. */
  needsBriefing?(run: CliRun): boolean;
  /** The repository's files that it would run whatever it is told. */
  alwaysRuns?: string[];
  /** The paths of its model's API to which the gateway adds the key. */
  inference: RegExp;
  /** The paths that it must be able to `GET`, such as a list of models. */
  lookups?: RegExp;
  rewrite?: ModelRoute['rewrite'];
  /** Finds its key or login, or fails with `agent.not_signed_in`. */
  account(settings: AccountSettings): Promise<Account>;
  /** Points it at `MODEL_URL`, with `PLACEHOLDER_KEY` as its key. `files` go into its folder. */
  invocation(run: CliRun): { args: string[]; env: Record<string, string>; files?: Record<string, string> };
  /** Hands it the prompt, and turns what it prints into the transcript. */
  converse(session: Session, run: CliRun): Promise<Report>;
}

/** `folder` is the user's own for this CLI. If the agent names it, the login there outranks every variable. */
export type AccountSettings = CliSettings & { folder: string; hasOwnFolder: boolean };

/** A CLI's own folder. The other paths are relative to it. */
export interface Layout {
  /** Its place in a home. In the sandbox it is made anew for each run. */
  folder: string;
  /** The variable that moves the user's own. */
  variable?: string;
  instructions?: string;
  skills?: string;
  subagents?: string;
  plugins?: string;
  /** The user's settings file, and the dotted keys of the model and the effort in it. */
  settings?: { file: string; model?: string; effort?: string; unless?: string };
  /** Where it saves a conversation. */
  conversation: string[];
}

export interface CliRun {
  access: Access;
  hooks: boolean;
  model: string | undefined;
  effort: Effort | undefined;
  subagents: boolean;
  /** The user's plugins, by their paths in the sandbox. */
  plugins: string[];
  /** Folders outside its working folder that it must be able to read. */
  attachments: string[];
  /** The id of the conversation to go on with. */
  resume: string | undefined;
  /** An id for a new one, for a CLI that would name its own only at the end, which a killed run never reaches. */
  newId: string;
  account: Account;
  /** Its working folder and its own folder, as it sees them. */
  worktree: string;
  folder: string;
}

/** `--name=value`, or nothing without a value. Joined, so that a value is never taken for a flag. */
export function option(name: string, value: string | false | undefined): string[] {
  return value ? [`--${name}=${value}`] : [];
}
