import { join } from 'node:path';
import * as z from 'zod';
import { fail } from '../../../core/protocol/reasons.ts';
import { type Account, bearer, metered, requiredVariable, variable } from '../accounts/account.ts';
import { freshLogin, type Login, readSaved } from '../accounts/login.ts';
import { type LoginStore, loginFile } from '../accounts/login-store.ts';
import type { AccountSettings } from '../cli.ts';
import { parseJson } from '../json-lines.ts';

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
export async function codexAccount({
  baseUrl,
  apiKeyEnv,
  folder,
  hasOwnFolder,
}: AccountSettings): Promise<Account> {
  const shared = (name: string) => (hasOwnFolder ? undefined : variable(name));
  const address = baseUrl ?? shared('OPENAI_BASE_URL');
  const withKey = (key: string) => metered(address ?? OPENAI_API, bearer(key));

  const chosenKey = apiKeyEnv ? requiredVariable(apiKeyEnv) : shared('CODEX_API_KEY');
  if (chosenKey) return withKey(chosenKey);

  const store = loginFile(join(folder, 'auth.json'));
  const savedKey = await readSaved(store, SavedKey);
  if (savedKey) return withKey(savedKey.OPENAI_API_KEY);
  if (await readSaved(store, Saved)) {
    return { upstream: address ?? CHATGPT_API, subscription: true, headers: () => loginHeaders(store) };
  }
  return withKey(
    shared('OPENAI_API_KEY') ??
      fail(
        'agent.not_signed_in',
        `${hasOwnFolder ? '' : 'OPENAI_API_KEY is not set, and '}${store.name} holds no login`,
      ),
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
