import { MODEL_URL } from '../../network/gateway.ts';
import { PLACEHOLDER_KEY } from '../accounts/account.ts';
import { type Cli, option } from '../cli.ts';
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
  title: 'Claude Code',
  program: 'claude',
  package: '@anthropic-ai/claude-code',
  installFolders: ['.claude/local/node_modules/.bin'],
  signIn: 'Run `claude auth login`, or set ANTHROPIC_API_KEY.',
  oldest: '2.1.105',
  capabilities: { steering: true, resume: true, vision: true, effort: true, toolless: true },
  layout: {
    folder: '.claude',
    variable: 'CLAUDE_CONFIG_DIR',
    instructions: 'CLAUDE.md',
    skills: 'skills',
    subagents: 'agents',
    plugins: 'plugins/cache',
    settings: {
      file: 'settings.json',
      model: 'model',
      effort: 'effortLevel',
      unless: 'env.ANTHROPIC_BASE_URL',
    },
    conversation: ['projects'],
  },
  finds: () => ['CLAUDE.md', '.claude/skills'],
  hasImports: true,
  inference: /^\/v1\/messages(\/count_tokens)?$/,
  account: claudeAccount,
  invocation: ({ access, hooks, model, effort, resume, subagents, plugins, account }) => ({
    args: [
      '--print',
      '--input-format=stream-json',
      '--replay-user-messages',
      '--output-format=stream-json',
      '--verbose',
      '--dangerously-skip-permissions',
      `--settings=${JSON.stringify({ ...SETTINGS, disableAllHooks: !hooks })}`,
      ...(hooks ? [] : ['--strict-mcp-config']),
      access === 'none'
        ? '--tools='
        : `--disallowed-tools=${UNUSABLE_TOOLS}${subagents ? '' : ',Agent,Workflow'}`,
      ...option('model', model),
      ...option('effort', effort),
      ...option('resume', resume),
      ...plugins.flatMap((plugin) => option('plugin-dir', plugin)),
    ],
    env: {
      ...SETTINGS.env,
      // Its own skills would use up the room in which the repository's are described.
      CLAUDE_CODE_DISABLE_BUNDLED_SKILLS: '1',
      // It words its requests differently for a subscription, so the placeholder must be of the same kind.
      [account.subscription ? 'CLAUDE_CODE_OAUTH_TOKEN' : 'ANTHROPIC_API_KEY']: PLACEHOLDER_KEY,
    },
  }),
  converse,
};
