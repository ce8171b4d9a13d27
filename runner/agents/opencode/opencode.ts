import * as z from 'zod';
import { MODEL_URL } from '../../network/gateway.ts';
import { ANY_INFERENCE, PLACEHOLDER_KEY } from '../accounts/account.ts';
import { type Cli, type CliRun, option } from '../cli.ts';
import { count, Reading, ToolInput, toolCall } from '../reading.ts';
import type { Report, Session } from '../run.ts';
import { opencodeAccount, splitModel } from './providers.ts';

const DATABASE = 'opencode.db';

/** Its loader of plugins obeys neither `--pure` nor the variable that turns a project's settings off. */
export const OPENCODE_PLUGINS = [
  ...['plugin', 'plugins', 'opencode.json', 'opencode.jsonc'].map((name) => `.opencode/${name}`),
  'opencode.json',
  'opencode.jsonc',
];

/** At each start it would download its library for plugins. */
const AS_IF_INSTALLED = {
  'node_modules/.keep': '',
  'package-lock.json': JSON.stringify({ packages: { '': { dependencies: { '@opencode-ai/plugin': '*' } } } }),
};

export const opencode: Cli = {
  title: 'opencode',
  program: 'opencode',
  package: 'opencode-ai',
  installFolders: ['.opencode/bin'],
  signIn: 'Save a key with `opencode auth login`, and set `model` to PROVIDER/MODEL.',
  oldest: '1.19.0',
  capabilities: { steering: false, resume: true, vision: true, effort: true, toolless: true },
  layout: {
    folder: '.config/opencode',
    variable: 'OPENCODE_CONFIG_DIR',
    instructions: 'AGENTS.md',
    skills: 'skills',
    subagents: 'agents',
    plugins: 'plugins',
    settings: { file: 'opencode.json', model: 'model' },
    conversation: [DATABASE, `${DATABASE}-wal`],
  },
  finds: ({ hooks }) => [
    '.agents/skills',
    '.claude/skills',
    ...(hooks ? ['AGENTS.md', '.opencode/skills'] : []),
  ],
  alwaysRuns: OPENCODE_PLUGINS,
  inference: ANY_INFERENCE,
  account: opencodeAccount,
  invocation: (run) => ({
    args: [
      'run',
      '--format=json',
      '--auto',
      '--thinking',
      // It would otherwise ask the model for one.
      '--title=Sluice',
      ...option('variant', run.effort),
      ...option('session', run.resume),
    ],
    env: {
      OPENCODE_CONFIG_CONTENT: JSON.stringify(configFor(run)),
      OPENCODE_DB: `${run.folder}/${DATABASE}`,
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      ...(!run.hooks && { OPENCODE_DISABLE_PROJECT_CONFIG: '1' }),
    },
    files: run.plugins.length > 0 ? {} : AS_IF_INSTALLED,
  }),
  converse,
};

function configFor({ model = '', effort, access, subagents }: CliRun): object {
  const { provider, id } = splitModel(model);
  const options = { baseURL: MODEL_URL, apiKey: PLACEHOLDER_KEY };
  const variants = effort && { [effort]: { reasoningEffort: effort } };
  const name = provider ?? 'sluice';
  return {
    model: `${name}/${id}`,
    enabled_providers: [name],
    provider: {
      [name]: provider
        ? { options, models: { [id]: {} } }
        : { options, npm: '@ai-sdk/openai-compatible', models: { [id]: { variants } } },
    },
    permission: access === 'none' ? { '*': 'deny' } : { task: subagents ? 'allow' : 'deny' },
    share: 'disabled',
    snapshot: false,
  };
}

const part = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), sessionID: z.string(), part: z.object(shape) });

const Event = z.discriminatedUnion('type', [
  part('step_start', {}),
  part('text', { text: z.string() }),
  part('reasoning', { text: z.string() }),
  part('tool_use', {
    callID: z.string(),
    tool: z.string(),
    state: z.object({
      status: z.string(),
      input: ToolInput,
      output: z.string().optional(),
      error: z.string().optional(),
      metadata: z.object({ exit: z.number().nullish() }).optional(),
    }),
  }),
  part('step_finish', {
    reason: z.string(),
    tokens: z.object({
      input: count,
      output: count,
      reasoning: count,
      cache: z.object({ read: count, write: count }),
    }),
  }),
  z.object({
    type: z.literal('error'),
    sessionID: z.string().optional(),
    error: z.object({
      name: z.string(),
      data: z.object({ message: z.string().optional(), statusCode: z.number().optional() }).optional(),
    }),
  }),
]);

async function converse(session: Session, { model }: CliRun): Promise<Report> {
  const reading = new Reading(session, model && splitModel(model).id);
  session.stdin.end(session.prompt);
  for await (const event of reading.events(Event)) {
    reading.conversation ??= event.sessionID;
    switch (event.type) {
      case 'step_start':
        reading.ending = 'unfinished';
        break;
      case 'text':
      case 'reasoning':
        reading.add({ type: event.type === 'text' ? 'text' : 'thinking', text: event.part.text });
        break;
      // It tells of a tool only once that has ended.
      case 'tool_use': {
        const { callID: id, tool, state } = event.part;
        const failed = state.status !== 'completed' || Boolean(state.metadata?.exit);
        reading.add(toolCall(id, tool, state.input));
        reading.add({ type: 'tool_result', id, failed, text: state.output ?? state.error ?? '' });
        break;
      }
      case 'step_finish': {
        const { input, output, reasoning, cache } = event.part.tokens;
        reading.spend({ input, output: output + reasoning, cacheRead: cache.read, cacheWrite: cache.write });
        if (event.part.reason === 'stop' && reading.ending === 'unfinished') reading.ending = 'succeeded';
        break;
      }
      case 'error':
        reading.fail(event.error.data?.message ?? event.error.name, event.error.data?.statusCode);
    }
  }
  return reading.report();
}
