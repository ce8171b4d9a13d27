import { fail } from '../../../core/protocol/reasons.ts';
import type { ModelRoute } from '../../network/gateway.ts';
import type { Cli } from '../cli.ts';
import type { CliSettings } from '../settings.ts';

/** What a sandbox holds in place of a key or token. */
export const PLACEHOLDER_KEY = 'sluice-placeholder';

/** A way to reach a model. It never leaves the runner. */
export interface Account {
  upstream: string;
  /** It is paid by a plan, not by the token. */
  subscription: boolean;
  headers(): Promise<Record<string, string>>;
}

export const CHAT_INFERENCE = /^\/chat\/completions$/;
export const GEMINI_INFERENCE = /^(\/v1(beta)?)?\/models\/[\w.-]+:((streamG|g)enerateContent|countTokens)$/;
export const ANY_INFERENCE = new RegExp(
  `^(/v1)?/(messages(/count_tokens)?|responses(/compact)?|(chat/)?completions)$|${GEMINI_INFERENCE.source}`,
);

export function modelRoute(
  account: Account,
  { inference, lookups, rewrite }: Pick<Cli, 'inference' | 'lookups' | 'rewrite'>,
): ModelRoute {
  return {
    upstream: account.upstream,
    allows: (method, path) => ({ POST: inference, GET: lookups })[method]?.test(path) ?? false,
    credentials: account.headers,
    rewrite,
    subscription: account.subscription,
  };
}

/** An account that pays by the token. */
export function metered(upstream: string, headers: Record<string, string>): Account {
  return { upstream, subscription: false, headers: async () => headers };
}

export async function geminiAccount({
  baseUrl,
  apiKeyEnv = 'GEMINI_API_KEY',
}: CliSettings): Promise<Account> {
  const upstream =
    baseUrl ?? variable('GOOGLE_GEMINI_BASE_URL') ?? 'https://generativelanguage.googleapis.com';
  return metered(upstream, { 'x-goog-api-key': requiredVariable(apiKeyEnv) });
}

/** A variable of the runner's environment. An empty one counts as not set. */
export function variable(name: string): string | undefined {
  return process.env[name]?.trim() || undefined;
}

export function requiredVariable(name: string): string {
  return variable(name) ?? fail('agent.not_signed_in', `${name} is not set`);
}

export function bearer(token: string): Record<string, string> {
  return { authorization: `Bearer ${token}` };
}

/** Providers differ in which of the two they read. */
export function eitherKeyHeader(key: string): Record<string, string> {
  return { ...bearer(key), 'x-api-key': key };
}
