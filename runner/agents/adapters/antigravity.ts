import { MODEL_URL } from '../../network/gateway.ts';
import { GEMINI_INFERENCE, geminiAccount, PLACEHOLDER_KEY } from '../accounts/account.ts';
import { converse } from '../acp/conversation.ts';
import type { Cli } from '../cli.ts';

export const antigravity: Cli = {
  title: 'Antigravity',
  program: 'agy',
  installer: 'curl -fsSL https://antigravity.google/cli/install.sh | bash',
  signIn: 'Set GEMINI_API_KEY.',
  oldest: '1.5.0',
  capabilities: { steering: false, resume: true, vision: true, effort: false },
  layout: {
    folder: '.gemini',
    instructions: 'GEMINI.md',
    skills: 'config/skills',
    subagents: 'config/agents',
    plugins: 'config/plugins',
    conversation: ['antigravity-cli'],
  },
  finds: () => [],
  alwaysRuns: ['.agents/hooks.json', '.agents/mcp_config.json', '.agents/plugins', '.agents/plugins.json'],
  inference: GEMINI_INFERENCE,
  lookups: /^\/v1beta\/models$/,
  account: geminiAccount,
  invocation: ({ hooks, worktree }) => ({
    args: ['acp'],
    env: { GEMINI_API_KEY: PLACEHOLDER_KEY, GOOGLE_GEMINI_BASE_URL: MODEL_URL },
    files: {
      // It ignores the key unless this names the provider.
      'antigravity-cli/settings.json': JSON.stringify({
        modelProvider: 'gemini',
        trustedWorkspaces: hooks ? [worktree] : [],
      }),
    },
  }),
  converse,
};
