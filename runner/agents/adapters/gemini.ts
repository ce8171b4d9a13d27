import * as z from 'zod';
import { MODEL_URL } from '../../network/gateway.ts';
import { GEMINI_INFERENCE, geminiAccount, PLACEHOLDER_KEY } from '../accounts/account.ts';
import { type Cli, type CliRun, option } from '../cli.ts';
import { count, Reading, ToolInput, toolCall } from '../reading.ts';
import type { Report, Session } from '../run.ts';

const deny = (tool: string) => `[[rule]]\ntoolName = "${tool}"\ndecision = "deny"\npriority = 999\n`;

export const gemini: Cli = {
  title: 'Gemini CLI',
  program: 'gemini',
  package: '@google/gemini-cli',
  signIn: 'Set GEMINI_API_KEY.',
  oldest: '0.72.0',
  capabilities: { steering: false, resume: true, vision: true, effort: false, toolless: true },
  layout: {
    folder: '.gemini',
    instructions: 'GEMINI.md',
    skills: 'skills',
    subagents: 'agents',
    plugins: 'extensions',
    settings: { file: 'settings.json', model: 'model.name' },
    conversation: ['tmp', 'projects.json'],
  },
  finds: () => ['AGENTS.md', '.agents/skills', '.gemini/skills'],
  inference: GEMINI_INFERENCE,
  account: geminiAccount,
  invocation: ({ access, hooks, model, resume, subagents, attachments }) => ({
    args: [
      '--output-format=stream-json',
      '--approval-mode=yolo',
      // It has read its settings by then, so this brings in the repository's instructions but not its commands.
      '--skip-trust',
      ...option('allowed-mcp-server-names', !hooks && 'none'),
      ...option('model', model),
      ...attachments.flatMap((folder) => option('include-directories', folder)),
      ...option('resume', resume),
    ],
    env: {
      GEMINI_API_KEY: PLACEHOLDER_KEY,
      GOOGLE_GEMINI_BASE_URL: MODEL_URL,
      GEMINI_CLI_NO_RELAUNCH: 'true',
      GEMINI_SANDBOX: 'false',
      ...(hooks && { GEMINI_CLI_TRUST_WORKSPACE: 'true' }),
    },
    files: {
      'settings.json': JSON.stringify({
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
        general: { enableAutoUpdate: false },
        context: { fileName: ['GEMINI.md', 'AGENTS.md'] },
        hooksConfig: { enabled: hooks },
        experimental: { enableAgents: subagents },
      }),
      ...(access === 'none' && { 'policies/none.toml': deny('*') }),
      ...(!subagents && { 'policies/subagents.toml': deny('invoke_agent') }),
    },
  }),
  converse,
};

const Problem = z.object({ message: z.string() }).optional();

const Event = z.discriminatedUnion('type', [
  z.object({ type: z.literal('init'), session_id: z.string() }),
  z.object({ type: z.literal('message'), role: z.literal('assistant'), content: z.string() }),
  z.object({
    type: z.literal('tool_use'),
    tool_id: z.string(),
    tool_name: z.string(),
    parameters: ToolInput,
  }),
  z.object({
    type: z.literal('tool_result'),
    tool_id: z.string(),
    status: z.string(),
    output: z.string().catch(''),
    error: Problem,
  }),
  z.object({ type: z.literal('error'), message: z.string() }),
  z.object({
    type: z.literal('result'),
    status: z.string(),
    error: Problem,
    stats: z.object({ total_tokens: count, input_tokens: count, cached: count }).optional(),
  }),
]);

async function converse(session: Session, { model }: CliRun): Promise<Report> {
  const reading = new Reading(session, model);
  session.stdin.end(session.prompt);
  for await (const event of reading.events(Event)) {
    switch (event.type) {
      case 'init':
        reading.conversation = event.session_id;
        break;
      case 'message':
        reading.stream('text', event.content);
        break;
      case 'tool_use':
        reading.add(toolCall(event.tool_id, event.tool_name, event.parameters));
        break;
      case 'tool_result': {
        const text = event.output || (event.error?.message ?? '');
        reading.add({ type: 'tool_result', id: event.tool_id, failed: event.status !== 'success', text });
        break;
      }
      case 'error':
        reading.add({ type: 'output', text: `${event.message}\n` });
        break;
      case 'result': {
        const { total_tokens: total = 0, input_tokens: input = 0, cached = 0 } = event.stats ?? {};
        // Its own count of output leaves out thinking.
        reading.spend({ input: input - cached, output: total - input, cacheRead: cached, cacheWrite: 0 });
        if (event.status === 'success') reading.ending = 'succeeded';
        else reading.fail(event.error?.message ?? event.status);
      }
    }
  }
  return reading.report();
}
