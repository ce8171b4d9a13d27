import * as z from 'zod';
import { fail } from '../../../core/protocol/reasons.ts';
import { MODEL_URL } from '../../network/gateway.ts';
import {
  bearer,
  CHAT_INFERENCE,
  metered,
  PLACEHOLDER_KEY,
  requiredVariable,
  variable,
} from '../accounts/account.ts';
import { type Cli, type CliRun, option } from '../cli.ts';
import { Reading, ToolInput, toolCall } from '../reading.ts';
import type { Report, Session } from '../run.ts';

const KEY = 'COPILOT_PROVIDER_API_KEY';

export const copilot: Cli = {
  title: 'Copilot CLI',
  program: 'copilot',
  package: '@github/copilot',
  signIn: `Set COPILOT_PROVIDER_BASE_URL, ${KEY} and COPILOT_MODEL. A GitHub login is not used.`,
  oldest: '1.0.102',
  capabilities: { steering: false, resume: true, vision: true, effort: true, toolless: true },
  layout: {
    folder: '.copilot',
    variable: 'COPILOT_HOME',
    instructions: 'copilot-instructions.md',
    skills: 'skills',
    subagents: 'agents',
    plugins: 'installed-plugins',
    conversation: ['session-state'],
  },
  finds: () => ['AGENTS.md', '.agents/skills', '.claude/skills', '.github/skills'],
  inference: CHAT_INFERENCE,
  async account({ baseUrl, apiKeyEnv, model }) {
    const upstream = baseUrl ?? requiredVariable('COPILOT_PROVIDER_BASE_URL');
    const key = apiKeyEnv ? requiredVariable(apiKeyEnv) : variable(KEY);
    if (!model && !variable('COPILOT_MODEL')) fail('agent.no_model', 'Copilot CLI');
    return metered(upstream, key ? bearer(key) : {});
  },
  invocation: (run) => ({
    args: [
      '--output-format=json',
      '--allow-all',
      '--no-auto-update',
      '--no-ask-user',
      `--session-id=${run.resume ?? run.newId}`,
      ...run.plugins.flatMap((plugin) => option('plugin-dir', plugin)),
      ...option('reasoning-effort', run.effort),
      ...option('available-tools', run.access === 'none' && 'none'),
      ...option('excluded-tools', !run.subagents && run.access !== 'none' && 'task'),
    ],
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: MODEL_URL,
      COPILOT_MODEL: run.model ?? variable('COPILOT_MODEL') ?? '',
      [KEY]: PLACEHOLDER_KEY,
      // Unlike the flag, it also trusts the repository.
      ...(run.hooks && { COPILOT_ALLOW_ALL: 'true' }),
    },
  }),
  converse,
};

const event = <Type extends string, Shape extends z.ZodRawShape>(type: Type, data: Shape) =>
  z.object({ type: z.literal(type), data: z.object(data) });

const Event = z.discriminatedUnion('type', [
  event('assistant.message', { content: z.string(), reasoningText: z.string().catch('') }),
  event('tool.execution_start', { toolCallId: z.string(), toolName: z.string(), arguments: ToolInput }),
  event('tool.execution_complete', {
    toolCallId: z.string(),
    success: z.boolean(),
    shellExecution: z.object({ exitCode: z.number().nullish() }).nullish(),
    result: z.object({ content: z.string() }).nullish(),
    error: z.object({ message: z.string() }).nullish(),
  }),
  event('session.error', { message: z.string(), statusCode: z.number().nullish() }),
  z.object({ type: z.literal('result'), exitCode: z.number() }),
]);

/** It prints no token counts. */
async function converse(session: Session, { model, resume, newId }: CliRun): Promise<Report> {
  const reading = new Reading(session, model);
  reading.conversation = resume ?? newId;
  session.stdin.end(session.prompt);
  for await (const event of reading.events(Event)) {
    switch (event.type) {
      case 'assistant.message':
        reading.ending = 'unfinished';
        if (event.data.reasoningText) reading.add({ type: 'thinking', text: event.data.reasoningText });
        if (event.data.content) reading.add({ type: 'text', text: event.data.content });
        break;
      case 'tool.execution_start':
        reading.add(toolCall(event.data.toolCallId, event.data.toolName, event.data.arguments));
        break;
      case 'tool.execution_complete': {
        const { toolCallId: id, success, shellExecution, result, error } = event.data;
        const failed = !success || Boolean(shellExecution?.exitCode);
        reading.add({ type: 'tool_result', id, failed, text: result?.content ?? error?.message ?? '' });
        break;
      }
      case 'session.error':
        reading.fail(event.data.message, event.data.statusCode);
        break;
      case 'result':
        if (event.exitCode === 0 && reading.ending === 'unfinished') reading.ending = 'succeeded';
    }
  }
  return reading.report();
}
