import { homedir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { fail } from '../../../core/protocol/reasons.ts';
import { type Account, bearer, requiredVariable, variable } from '../accounts/account.ts';
import { freshLogin, type Login, readSaved } from '../accounts/login.ts';
import { type LoginStore, loginFile } from '../accounts/login-store.ts';
import { parseJson } from '../json-lines.ts';
import type { CliSettings } from '../settings.ts';

const OPENAI_API = 'https://api.openai.com/v1';
const CHATGPT_API = 'https://chatgpt.com/backend-api/codex';

const SavedKey = z.object({ auth_mode: z.literal('apikey').nullish(), OPENAI_API_KEY: z.string().min(1) });

const Saved = z.looseObject({
  tokens: z.looseObject({
    id_token: z.string().nullish(),
    access_token: z.string().min(1),
    refresh_token: z.string().nullish(),
    account_id: z.string().nullish(),
  }),
});
type Saved = z.infer<typeof Saved>;

/** As in Codex, a login outranks `OPENAI_API_KEY`, which is often set for other programs. */
export async function codexAccount({ baseUrl, apiKeyEnv }: CliSettings): Promise<Account> {
  const address = baseUrl ?? variable('OPENAI_BASE_URL');
  const metered = (key: string) => ({
    upstream: address ?? OPENAI_API,
    subscription: false,
    headers: async () => bearer(key),
  });

  const chosenKey = apiKeyEnv ? requiredVariable(apiKeyEnv) : variable('CODEX_API_KEY');
  if (chosenKey) return metered(chosenKey);

  const store = loginFile(join(variable('CODEX_HOME') ?? join(homedir(), '.codex'), 'auth.json'));
  const savedKey = await readSaved(store, SavedKey);
  if (savedKey) return metered(savedKey.OPENAI_API_KEY);
  if (await readSaved(store, Saved)) {
    return { upstream: address ?? CHATGPT_API, subscription: true, headers: () => loginHeaders(store) };
  }
  return metered(
    variable('OPENAI_API_KEY') ??
      fail('agent.not_signed_in', `OPENAI_API_KEY is not set, and ${store.name} holds no login`),
  );
}

async function loginHeaders(store: LoginStore): Promise<Record<string, string>> {
  const { tokens } = await freshLogin(loginIn(store));
  return {
    ...bearer(tokens.access_token),
    ...(tokens.account_id && { 'chatgpt-account-id': tokens.account_id }),
  };
}

function loginIn(store: LoginStore): Login<Saved> {
  return {
    store,
    schema: Saved,
    tokenUrl: variable('CODEX_REFRESH_TOKEN_URL_OVERRIDE') ?? 'https://auth.openai.com/oauth/token',
    clientId: 'app_EMoamEEZ73f0CkXaXp7hrann',
    expiresAt: (saved) => expiryOfJwt(saved.tokens.access_token),
    refreshToken: (saved) => saved.tokens.refresh_token,
    renewed: (saved, grant) => ({
      ...saved,
      tokens: {
        ...saved.tokens,
        id_token: grant.id_token ?? saved.tokens.id_token,
        access_token: grant.access_token,
        refresh_token: grant.refresh_token ?? saved.tokens.refresh_token,
      },
      last_refresh: new Date().toISOString(),
    }),
  };
}

const Claims = z.object({ exp: z.number() });

function expiryOfJwt(token: string): number {
  const claims = parseJson(Buffer.from(token.split('.')[1] ?? '', 'base64url').toString());
  return (Claims.safeParse(claims).data?.exp ?? Number.POSITIVE_INFINITY) * 1000;
}
