import { stringify } from 'smol-toml';
import { MODEL_URL } from '../../network/gateway.ts';
import { PLACEHOLDER_KEY } from '../accounts/account.ts';
import type { Cli } from '../cli.ts';
import { codexAccount } from './account.ts';
import { converse } from './conversation.ts';

const KEY_VARIABLE = 'SLUICE_MODEL_KEY';

/** Given as flags, because the agent can write to the folder that holds `config.toml`. */
const CONFIG = {
  model_provider: 'sluice',
  'model_providers.sluice.name': 'Sluice',
  'model_providers.sluice.base_url': MODEL_URL,
  'model_providers.sluice.env_key': KEY_VARIABLE,
  // A login shell may reset PATH, and lose the toolchains.
  allow_login_shell: false,
  check_for_update_on_startup: false,
  'analytics.enabled': false,
  'feedback.enabled': false,
  'skills.bundled.enabled': false,
  'features.apps': false,
  'features.unbounded_connection_retries': false,
};

const NO_SUBAGENTS = {
  'agents.enabled': false,
  'features.multi_agent': false,
  'features.multi_agent_v2': false,
};

/** A plugin lies at MARKETPLACE/NAME/VERSION. */
function enabled(path: string): [string, object] {
  const [marketplace, name] = path.split('/').slice(-3);
  return [`${name}@${marketplace}`, { enabled: true }];
}

export const codex: Cli = {
  title: 'Codex',
  program: 'codex',
  package: '@openai/codex',
  signIn: 'Run `codex login`, or set OPENAI_API_KEY.',
  oldest: '0.122.0',
  capabilities: { steering: true, resume: true, vision: true, effort: true },
  layout: {
    folder: '.codex',
    variable: 'CODEX_HOME',
    instructions: 'AGENTS.md',
    skills: 'skills',
    subagents: 'agents',
    plugins: 'plugins/cache',
    settings: {
      file: 'config.toml',
      model: 'model',
      effort: 'model_reasoning_effort',
      unless: 'model_provider',
    },
    conversation: ['sessions'],
  },
  finds: () => ['AGENTS.md', '.agents/skills'],
  inference: /^\/responses(\/compact)?$/,
  account: codexAccount,
  invocation: ({ hooks, subagents, plugins }) => ({
    // Unlike `exec`, the app server names the kind of an error, and counts the tokens of a failed turn.
    args: [
      'app-server',
      ...Object.entries({
        ...CONFIG,
        'features.hooks': hooks,
        'features.plugins': plugins.length > 0,
        ...(!subagents && NO_SUBAGENTS),
      }).flatMap(([key, value]) => ['--config', `${key}=${JSON.stringify(value)}`]),
    ],
    env: { [KEY_VARIABLE]: PLACEHOLDER_KEY },
    files: { 'config.toml': stringify({ plugins: Object.fromEntries(plugins.map(enabled)) }) },
  }),
  converse,
};
