import * as z from 'zod';
import { fail } from '../../../core/protocol/reasons.ts';
import { bearer, metered, requiredVariable } from '../accounts/account.ts';
import type { Cli } from '../cli.ts';
import { claude } from './claude.ts';

type Body = Record<string, unknown>;

interface Preset {
  title: string;
  api: string;
  /** The variable that holds its key, if it needs one. */
  key?: string;
  vision: boolean;
  /** It answers to Claude's own model names. */
  hasDefaultModel?: boolean;
  rewrite?(body: Body): Body;
}

/** Claude Code picks a model by these for its sub-agents and its small jobs. */
const MODEL_VARIABLES = ['OPUS', 'SONNET', 'HAIKU'].map((size) => `ANTHROPIC_DEFAULT_${size}_MODEL`);

/** Claude Code, pointed at another maker's Messages API. It never gets the user's Anthropic key or login. */
function preset({ title, api, key, vision, hasDefaultModel, rewrite }: Preset): Cli {
  return {
    ...claude,
    title,
    isPreset: true,
    signIn: key ? `Set ${key}.` : 'It needs no key.',
    capabilities: { ...claude.capabilities, vision },
    layout: { ...claude.layout, settings: undefined },
    rewrite,
    async account({ baseUrl = api, apiKeyEnv = key, model }) {
      const headers = apiKeyEnv ? bearer(requiredVariable(apiKeyEnv)) : {};
      return model || hasDefaultModel ? metered(baseUrl, headers) : fail('agent.no_model', title);
    },
    invocation(run) {
      const { args, env } = claude.invocation(run);
      const models = run.model ? MODEL_VARIABLES.map((name) => [name, run.model]) : [];
      return { args, env: { ...env, ...Object.fromEntries(models) } };
    },
  };
}

const Content = z
  .union([z.string().transform((text) => [{ type: 'text', text }]), z.array(z.unknown())])
  .catch([]);
const Messages = z.array(z.looseObject({ role: z.string(), content: z.unknown() })).catch([]);

/** Claude Code puts system messages among the others, and most models take one only at the start. */
function hoistSystemMessages(body: Body): Body {
  const messages = Messages.parse(body.messages);
  const hoisted = messages
    .filter(({ role }) => role === 'system')
    .flatMap(({ content }) => Content.parse(content));
  if (!messages.some(({ role }) => role === 'system')) return body;
  return {
    ...body,
    system: [...Content.parse(body.system), ...hoisted],
    messages: messages.filter(({ role }) => role !== 'system'),
  };
}

function lowerTopEffort(body: Body): Body {
  const config: Body = Object(body.output_config);
  return config.effort === 'max' ? { ...body, output_config: { ...config, effort: 'xhigh' } } : body;
}

export const presets = {
  zai: preset({
    title: 'Z.ai',
    api: 'https://api.z.ai/api/anthropic',
    key: 'ZAI_API_KEY',
    vision: false,
    hasDefaultModel: true,
  }),
  ollama: preset({
    title: 'Ollama',
    api: 'http://127.0.0.1:11434',
    vision: false,
    rewrite: hoistSystemMessages,
  }),
  muse: preset({
    title: 'Muse',
    api: 'https://api.meta.ai',
    key: 'MODEL_API_KEY',
    vision: true,
    rewrite: lowerTopEffort,
  }),
  openrouter: preset({
    title: 'OpenRouter',
    api: 'https://openrouter.ai/api',
    key: 'OPENROUTER_API_KEY',
    vision: false,
    rewrite: hoistSystemMessages,
  }),
};
