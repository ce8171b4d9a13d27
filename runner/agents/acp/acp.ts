import { MODEL_URL } from '../../network/gateway.ts';
import {
  ANY_INFERENCE,
  eitherKeyHeader,
  metered,
  PLACEHOLDER_KEY,
  requiredVariable,
} from '../accounts/account.ts';
import type { Cli } from '../cli.ts';
import { OPENCODE_PLUGINS } from '../opencode/opencode.ts';
import type { AcpSettings } from '../settings.ts';
import { converse } from './conversation.ts';

/** The protocol cannot turn a repository's hooks off, so the places where known agents look are covered. */
const KNOWN_HOOKS = [
  ...['.claude', '.gemini', '.qwen', '.github/copilot'].map((folder) => `${folder}/settings.json`),
  ...['.claude/settings.local.json', '.codex/config.toml', '.codex/hooks.json', '.agents/hooks.json'],
  ...['.mcp.json', '.github/mcp.json', '.github/hooks', '.github/extensions'],
  ...OPENCODE_PLUGINS,
];

/** Any program that speaks the Agent Client Protocol on its standard streams. */
export function acp({
  command: [program = '', ...args],
  sessions,
  apiKeyEnv,
  env = {},
  vision = false,
}: AcpSettings): Cli {
  const filled = Object.entries(env).map(([name, value]) => [
    name,
    value.replaceAll('$SLUICE_MODEL_URL', MODEL_URL).replaceAll('$SLUICE_MODEL_KEY', PLACEHOLDER_KEY),
  ]);
  return {
    title: 'Any ACP agent',
    program,
    signIn: 'Name its key with `apiKeyEnv`.',
    capabilities: { steering: false, resume: sessions !== undefined, vision, effort: false },
    layout: { folder: sessions ?? '.acp', conversation: [''] },
    finds: () => [],
    alwaysRuns: KNOWN_HOOKS,
    inference: ANY_INFERENCE,
    account: async ({ baseUrl = '' }) =>
      metered(baseUrl, apiKeyEnv ? eitherKeyHeader(requiredVariable(apiKeyEnv)) : {}),
    invocation: () => ({
      args,
      env: {
        ANTHROPIC_BASE_URL: MODEL_URL,
        OPENAI_BASE_URL: MODEL_URL,
        ...(apiKeyEnv && { [apiKeyEnv]: PLACEHOLDER_KEY }),
        ...Object.fromEntries(filled),
      },
    }),
    converse,
  };
}
