import { MODEL_URL } from '../../network/gateway.ts';
import { bearer, metered, PLACEHOLDER_KEY, requiredVariable } from '../accounts/account.ts';
import { readStream } from '../claude/conversation.ts';
import { type Cli, option } from '../cli.ts';

export const amp: Cli = {
  title: 'Amp',
  program: 'amp',
  installer: 'curl -fsSL https://ampcode.com/install.sh | bash',
  installFolders: ['.amp/bin'],
  signIn: 'Set AMP_API_KEY.',
  // Its threads live at its service, where a retry could not go back to an earlier point.
  capabilities: { steering: false, resume: false, vision: true, effort: false, toolless: true },
  layout: {
    folder: '.config/amp',
    instructions: 'AGENTS.md',
    skills: 'skills',
    conversation: [],
  },
  finds: () => ['AGENTS.md', '.agents/skills', '.claude/skills'],
  alwaysRuns: ['.amp/plugins', '.amp/settings.json'],
  // It has no model API to point at: its own service runs the conversation.
  inference: /^\/api\/(provider\/.+|internal)$/,
  account: async ({ baseUrl = 'https://ampcode.com', apiKeyEnv = 'AMP_API_KEY' }) =>
    metered(baseUrl, bearer(requiredVariable(apiKeyEnv))),
  invocation: ({ access, model, subagents }) => ({
    // It has modes in place of models.
    args: ['--execute', '--stream-json', ...option('mode', model)],
    env: { AMP_URL: `${MODEL_URL}/`, AMP_API_KEY: PLACEHOLDER_KEY, AMP_SKIP_UPDATE_CHECK: '1' },
    files: {
      'settings.json': JSON.stringify({
        'amp.dangerouslyAllowAll': true,
        'amp.tools.disable': access === 'none' ? ['*'] : subagents ? [] : ['Task'],
      }),
    },
  }),
  converse(session, run) {
    session.stdin.end(session.prompt);
    return readStream(session, run);
  },
};
