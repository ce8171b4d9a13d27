import { fail } from '../../../core/protocol/reasons.ts';
import type { ModelRoute } from '../../network/gateway.ts';

/** What a sandbox holds in place of a key or token. */
export const PLACEHOLDER_KEY = 'sluice-placeholder';

/** A way to reach a model. It never leaves the runner. */
export interface Account {
  upstream: string;
  /** It is paid by a plan, not by the token. */
  subscription: boolean;
  headers(): Promise<Record<string, string>>;
}

export function modelRoute(account: Account, inference: RegExp): ModelRoute {
  return {
    upstream: account.upstream,
    allows: (method, path) => method === 'POST' && inference.test(path),
    credentials: account.headers,
  };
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
