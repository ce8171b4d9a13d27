import { randomUUID } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { fail, failureOf } from '../../core/protocol/reasons.ts';
import { real } from '../sandbox/paths.ts';
import { INSIDE, pathIn } from '../sandbox/sandbox.ts';
import { programMounts } from '../sandbox/toolchains.ts';
import { isProgram } from '../sandbox/which.ts';
import { type Account, modelRoute } from './accounts/account.ts';
import type { Agent, AgentRequest, AgentResult } from './agent.ts';
import type { Cli, CliRun } from './cli.ts';
import { furnish } from './folder/furnish.ts';
import { maskUntrusted } from './folder/mask.ts';
import { ownersFolder, personalFiles, pluginsIn, preferences } from './folder/personal.ts';
import { findInstalled, installCommand, requireVersion, versionOf } from './install.ts';
import { readMounts } from './mounts.ts';
import { runAgent } from './run.ts';
import type { CliSettings } from './settings.ts';

/** A fresh conversation would meet these too. */
const NOT_THE_CONVERSATION = /^(budget\.|agent\.(not_signed_in|usage_limit|rate_limit|overloaded|network)$)/;

export function openAccount(cli: Cli, settings: CliSettings): Promise<Account> {
  return cli.account({
    ...settings,
    folder: ownersFolder(cli.layout, settings),
    hasOwnFolder: !!settings.folder,
  });
}

export function cliAgent(name: string, config: CliSettings & { kind: string }, cli: Cli): Agent {
  const { layout, capabilities } = cli;
  const modelFor = (picked?: string) => picked ?? config.model ?? preferences(layout, config).model;
  const accountFor = (model: string | undefined) => openAccount(cli, { ...config, model });

  function locate(): string {
    const path = config.path ?? findInstalled(cli);
    return path && isProgram(path) ? path : fail('agent.not_found', `the program ${path ?? cli.program}`);
  }

  async function prepare(picked?: string) {
    const [path, model] = [locate(), modelFor(picked)];
    await requireVersion(cli, path, config.version);
    return { path, model, mounts: readMounts(config), account: await accountFor(model) };
  }

  async function runOnce(request: AgentRequest, resume: string | undefined) {
    const { path, model, mounts, account } = await prepare(request.model);
    const { sandbox, confinement, conversation } = request;
    // A step without access only words an answer, and the user's habits could spoil its shape.
    const personal = await personalFiles(layout, request.access === 'none' ? { personal: false } : config);
    const folder = join(pathIn(sandbox, { source: confinement.home, target: INSIDE.home }), layout.folder);
    const run: CliRun = {
      access: request.access,
      hooks: request.hooks,
      model,
      effort: capabilities.effort
        ? (request.effort ?? config.effort ?? preferences(layout, config).effort)
        : undefined,
      subagents: config.subagents ?? false,
      plugins: pluginsIn(layout, personal).map((plugin) => join(folder, plugin)),
      attachments: request.attachments ?? [],
      resume,
      newId: randomUUID(),
      account,
      worktree: pathIn(sandbox, {
        source: confinement.worktree?.path ?? confinement.home,
        target: INSIDE.worktree,
      }),
      folder,
    };
    const { args, env, files = {} } = cli.invocation(run);
    using masks = maskUntrusted(cli, request);
    const briefing = await furnish(cli, run, { request, personal, files });

    let conversationId: string | undefined;
    let hasWorked = false;
    const result = await runAgent(
      // A leading slash would make a command of the prompt.
      { ...request, prompt: briefing + request.prompt.replace(/^(?=\s*\/)/, 'Request: ') },
      {
        command: [realpathSync(path), ...args],
        env: { ...config.env, ...env },
        readOnly: [...programMounts(path), ...mounts, ...masks.mounts],
        model: account.upstream ? modelRoute(account, cli) : undefined,
        async converse(session) {
          const emit: typeof session.emit = (entry) => {
            hasWorked ||= entry.type === 'tool_call';
            session.emit(entry);
          };
          const report = await cli.converse({ ...session, emit }, run);
          conversationId = report.conversation;
          session.emit({ type: 'usage', usage: report.usage });
          return report;
        },
      },
    );
    const left = join(real(confinement.home), layout.folder);
    // The agent may have put a link in the place of a folder on the way.
    if (capabilities.resume && conversationId && (hasWorked || !result.failure) && real(left) === left) {
      await conversation?.takeFrom(left, layout.conversation, conversationId);
    }
    return { result, hasWorked };
  }

  return {
    info: { name, kind: config.kind, scripted: false },
    capabilities,
    async ready() {
      await prepare();
    },
    async describe() {
      const model = modelFor();
      const [version, account, { files, leftOut }] = await Promise.all([
        Promise.resolve()
          .then(() => versionOf(cli, locate()))
          .catch(() => null),
        accountFor(model).catch(() => undefined),
        personalFiles(layout, config).catch((error) => ({ files: [], leftOut: [failureOf(error).message] })),
      ]);
      const moved =
        config.folder && layout.variable ? ` Run it with ${layout.variable}=${config.folder}.` : '';
      return {
        version,
        model: model ?? null,
        subscription: account?.subscription ?? false,
        install: installCommand(cli, config.version),
        signIn: config.apiKeyEnv ? `Set ${config.apiKeyEnv}.` : cli.signIn + moved,
        carried: [...new Set(files.map((file) => file.item)), ...preferences(layout, config).carried],
        leftOut: [...leftOut, ...preferences(layout, config).leftOut],
      };
    },
    async run(request): Promise<AgentResult> {
      const resume = capabilities.resume ? request.conversation?.id : undefined;
      const { result, hasWorked } = await runOnce(request, resume);
      const { failure } = result;
      const mayStartAfresh = resume && !hasWorked && !request.confinement.signal.aborted;
      if (!failure || !mayStartAfresh || NOT_THE_CONVERSATION.test(failure.code)) return result;
      request.emit({
        type: 'note',
        text: 'The conversation could not be resumed, so the agent starts a new one.',
      });
      return (await runOnce(request, undefined)).result;
    },
  };
}
