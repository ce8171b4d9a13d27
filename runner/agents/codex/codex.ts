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
  'features.apps': false,
  'features.plugins': false,
  'features.unbounded_connection_retries': false,
};

export const codex: Cli = {
  program: 'codex',
  capabilities: { steering: false, resume: false, vision: true, effort: false },
  installFolders: [],
  inference: /^\/responses(\/compact)?$/,
  account: codexAccount,
  invocation: ({ hooks }) => ({
    // Unlike `exec`, the app server names the kind of an error, and counts the tokens of a failed turn.
    args: [
      'app-server',
      ...Object.entries({ ...CONFIG, 'features.hooks': hooks }).flatMap(([key, value]) => [
        '--config',
        `${key}=${JSON.stringify(value)}`,
      ]),
    ],
    env: { [KEY_VARIABLE]: PLACEHOLDER_KEY },
  }),
  converse,
};
