import { MODEL_URL } from '../../network/gateway.ts';
import { ANY_INFERENCE, bearer, metered, PLACEHOLDER_KEY, requiredVariable } from '../accounts/account.ts';
import { converse } from '../acp/conversation.ts';
import type { Cli } from '../cli.ts';

export const grok: Cli = {
  title: 'Grok Build',
  program: 'grok',
  installer: 'curl -fsSL https://x.ai/cli/install.sh | bash',
  installFolders: ['.grok/bin'],
  signIn: 'Set XAI_API_KEY.',
  // Before it, a folder that nobody had trusted could run its hooks.
  oldest: '1.0.25',
  capabilities: { steering: false, resume: true, vision: true, effort: false },
  layout: {
    folder: '.grok',
    variable: 'GROK_HOME',
    instructions: 'AGENTS.md',
    skills: 'skills',
    subagents: 'agents',
    plugins: 'plugins',
    settings: { file: 'config.toml', model: 'models.default' },
    conversation: ['sessions'],
  },
  finds: ({ hooks }) => (hooks ? ['AGENTS.md', '.claude/skills'] : []),
  inference: ANY_INFERENCE,
  lookups: /^\/models$/,
  account: async ({ baseUrl = 'https://api.x.ai/v1', apiKeyEnv = 'XAI_API_KEY' }) =>
    metered(baseUrl, bearer(requiredVariable(apiKeyEnv))),
  invocation: ({ hooks, model, subagents }) => ({
    args: ['agent', 'stdio'],
    env: {
      XAI_API_KEY: PLACEHOLDER_KEY,
      GROK_MODELS_BASE_URL: MODEL_URL,
      GROK_XAI_API_BASE_URL: MODEL_URL,
      GROK_DISABLE_AUTOUPDATER: '1',
      GROK_SUBAGENTS: subagents ? '1' : '0',
      // This switches off the question of trust, which a headless run always answers with no.
      ...(hooks && { GROK_FOLDER_TRUST: '0' }),
      ...(model && { GROK_DEFAULT_MODEL: model }),
    },
  }),
  converse,
};
