import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import * as z from 'zod';
import { fail } from '../../../core/protocol/reasons.ts';
import { Upstream } from '../../network/upstream.ts';
import { real } from '../../sandbox/paths.ts';
import { parseJson } from '../json-lines.ts';
import type { LoginStore } from './login-store.ts';

/** Later than the CLIs' own five minutes, so that a CLI which is in use renews first and alone. */
const RENEW_BEFORE_MS = 2 * 60_000;
const RENEW_TIMEOUT_MS = 30_000;

const Grant = z.object({
  access_token: z.string().min(1),
  refresh_token: z.string().nullish(),
  id_token: z.string().nullish(),
  expires_in: z.number().nullish(),
});
type Grant = z.infer<typeof Grant>;

/** One CLI's subscription login. */
export interface Login<Saved> {
  store: LoginStore;
  /** It must keep unknown fields, because the value is written back. */
  schema: z.ZodType<Saved>;
  tokenUrl: string;
  clientId: string;
  expiresAt(saved: Saved): number;
  refreshToken(saved: Saved): string | null | undefined;
  renewed(saved: Saved, grant: Grant): Saved;
}

export async function readSaved<Saved>(
  store: LoginStore,
  schema: z.ZodType<Saved>,
): Promise<Saved | undefined> {
  return schema.safeParse(parseJson((await store.read()) ?? '')).data;
}

const underway = new Map<string, Promise<unknown>>();

/** The login as it is stored now, renewed if need be. A refresh token works once, so callers share a renewal. */
export function freshLogin<Saved>(login: Login<Saved>): Promise<Saved> {
  // Two agents may reach one file by different paths.
  const name = real(login.store.name);
  const fresh = underway.get(name) ?? readOrRenew(login).finally(() => underway.delete(name));
  underway.set(name, fresh);
  return fresh as Promise<Saved>;
}

async function readOrRenew<Saved>(login: Login<Saved>): Promise<Saved> {
  const saved = await read(login);
  if (login.expiresAt(saved) - Date.now() > RENEW_BEFORE_MS) return saved;

  const save = (value: Saved) => login.store.write(JSON.stringify(value));
  let grant: Grant;
  try {
    // Tokens that could not be stored would sign the user's own CLI out, so that is tried first.
    await save(saved);
    grant = await requestGrant(login, saved);
  } catch (error) {
    // The token may have a minute left, or the user's own CLI may have been quicker.
    const latest = await read(login);
    if (login.expiresAt(latest) > Date.now()) return latest;
    throw error;
  }
  const renewed = login.renewed((await readSaved(login.store, login.schema)) ?? saved, grant);
  await save(renewed);
  return renewed;
}

async function read<Saved>({ store, schema }: Login<Saved>): Promise<Saved> {
  return (await readSaved(store, schema)) ?? fail('agent.not_signed_in', `${store.name} holds no login`);
}

async function requestGrant<Saved>(login: Login<Saved>, saved: Saved): Promise<Grant> {
  const expired = (detail?: string) =>
    fail('agent.not_signed_in', `the login in ${login.store.name} has expired`, detail);
  const unavailable = (detail: string) => fail('agent.failed', 'its login could not be renewed', detail);

  const { status, body } = await postJson(login.tokenUrl, {
    grant_type: 'refresh_token',
    refresh_token: login.refreshToken(saved) || expired(),
    client_id: login.clientId,
  }).catch((error: Error) => unavailable(error.message));

  // The body is never shown, since it may quote a token.
  const answer = `${login.tokenUrl} answered ${status}`;
  if (status === 400 || status === 401) return expired(answer);
  return Grant.safeParse(body).data ?? unavailable(answer);
}

/** Unlike `fetch`, this goes through the runner's own proxy where it has one. */
async function postJson(url: string, value: object): Promise<{ status?: number; body: unknown }> {
  const upstream = new Upstream(() => true);
  try {
    const request = upstream.request(new URL(url), {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'user-agent': 'sluice' },
      signal: AbortSignal.timeout(RENEW_TIMEOUT_MS),
    });
    const [response] = await once(request.end(JSON.stringify(value)), 'response');
    return { status: response.statusCode, body: parseJson(await text(response)) };
  } finally {
    upstream.close();
  }
}
