import { createHash } from 'node:crypto';
import { homedir, userInfo } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { fail } from '../../../core/protocol/reasons.ts';
import {
  type Account,
  bearer,
  eitherKeyHeader,
  metered,
  requiredVariable,
  variable,
} from '../accounts/account.ts';
import { keychainItem } from '../accounts/keychain.ts';
import { freshLogin, type Login, readSaved } from '../accounts/login.ts';
import { type LoginStore, loginFile } from '../accounts/login-store.ts';
import type { AccountSettings } from '../cli.ts';

export const ANTHROPIC_API = 'https://api.anthropic.com';
/** How a token from `claude setup-token` begins. */
const SUBSCRIPTION_TOKEN = 'sk-ant-oat';

const Saved = z.looseObject({
  claudeAiOauth: z.looseObject({
    accessToken: z.string().min(1),
    refreshToken: z.string().nullish(),
    expiresAt: z.number().nullish(),
  }),
});
type Saved = z.infer<typeof Saved>;

/** The runner's file comes first, and the rest in Claude Code's own order. */
export async function claudeAccount(settings: AccountSettings): Promise<Account> {
  const { baseUrl, apiKeyEnv, folder, hasOwnFolder } = settings;
  const shared = (name: string) => (hasOwnFolder ? undefined : variable(name));
  const upstream = baseUrl ?? shared('ANTHROPIC_BASE_URL') ?? ANTHROPIC_API;
  const subscribed = (token: () => Promise<string>) => ({
    upstream,
    subscription: true,
    headers: async () => bearer(await token()),
  });

  if (apiKeyEnv) {
    const key = requiredVariable(apiKeyEnv);
    return key.startsWith(SUBSCRIPTION_TOKEN)
      ? subscribed(async () => key)
      : metered(upstream, eitherKeyHeader(key));
  }
  const authToken = shared('ANTHROPIC_AUTH_TOKEN');
  if (authToken) return metered(upstream, bearer(authToken));
  const apiKey = shared('ANTHROPIC_API_KEY');
  if (apiKey) return metered(upstream, { 'x-api-key': apiKey });
  const setupToken = shared('CLAUDE_CODE_OAUTH_TOKEN');
  if (setupToken) return subscribed(async () => setupToken);

  for (const store of loginStores(folder)) {
    if (await readSaved(store, Saved)) {
      return subscribed(async () => (await freshLogin(loginIn(store))).claudeAiOauth.accessToken);
    }
  }
  return fail(
    'agent.not_signed_in',
    hasOwnFolder
      ? `${folder} holds no login`
      : 'ANTHROPIC_API_KEY is not set, and Claude Code has no subscription login',
  );
}

function loginStores(folder: string): LoginStore[] {
  const file = loginFile(join(folder, '.credentials.json'));
  if (process.platform !== 'darwin') return [file];

  const isMoved = folder !== join(homedir(), '.claude') || folder === variable('CLAUDE_CONFIG_DIR');
  const suffix = isMoved
    ? `-${createHash('sha256').update(folder.normalize()).digest('hex').slice(0, 8)}`
    : '';
  return [keychainItem(`Claude Code-credentials${suffix}`, variable('USER') ?? userInfo().username), file];
}

function loginIn(store: LoginStore): Login<Saved> {
  const issuer = variable('CLAUDE_CODE_CUSTOM_OAUTH_URL') ?? 'https://platform.claude.com';
  return {
    store,
    schema: Saved,
    tokenUrl: new URL('/v1/oauth/token', issuer).href,
    clientId: '9d1c250a-e61b-44d9-88ed-5944d1962f5e',
    expiresAt: (saved) => saved.claudeAiOauth.expiresAt ?? Number.POSITIVE_INFINITY,
    refreshToken: (saved) => saved.claudeAiOauth.refreshToken,
    renewed: (saved, grant) => ({
      ...saved,
      claudeAiOauth: {
        ...saved.claudeAiOauth,
        accessToken: grant.access_token,
        refreshToken: grant.refresh_token ?? saved.claudeAiOauth.refreshToken,
        expiresAt: grant.expires_in ? Date.now() + grant.expires_in * 1000 : null,
      },
    }),
  };
}
