import { MODEL_URL } from '../../network/gateway.ts';
import { PLACEHOLDER_KEY } from '../accounts/account.ts';
import type { Cli } from '../cli.ts';
import { claudeAccount } from './account.ts';
import { converse } from './conversation.ts';

/** They would move the work out of the worktree, or put it off until after the run. */
const UNUSABLE_TOOLS = 'EnterWorktree,ExitWorktree,ScheduleWakeup,CronCreate,RemoteTrigger';

const QUIET = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', DISABLE_AUTOUPDATER: '1' };

/** These outrank the repository's `.claude/settings.json`, as plain variables do not. */
const SETTINGS = {
  apiKeyHelper: '',
  env: { ANTHROPIC_BASE_URL: MODEL_URL, ...QUIET },
};

export const claude: Cli = {
  program: 'claude',
  capabilities: { steering: false, resume: false, vision: true, effort: false },
  installFolders: ['.claude/local/node_modules/.bin'],
  inference: /^\/v1\/messages(\/count_tokens)?$/,
  account: claudeAccount,
  invocation: ({ access, hooks, model, account }) => ({
    args: [
      '--print',
      '--output-format=stream-json',
      '--verbose',
      '--dangerously-skip-permissions',
      `--settings=${JSON.stringify({ ...SETTINGS, disableAllHooks: !hooks })}`,
      ...(hooks ? [] : ['--strict-mcp-config']),
      access === 'none' ? '--tools=' : `--disallowed-tools=${UNUSABLE_TOOLS}`,
      ...(model ? [`--model=${model}`] : []),
    ],
    env: {
      ...SETTINGS.env,
      // It words its requests differently for a subscription, so the placeholder must be of the same kind.
      [account.subscription ? 'CLAUDE_CODE_OAUTH_TOKEN' : 'ANTHROPIC_API_KEY']: PLACEHOLDER_KEY,
    },
  }),
  converse,
};
