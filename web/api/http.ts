import type { ApiError } from '../../core/protocol/api.ts';
import { failureOf, SluiceError } from '../../core/protocol/errors.ts';
import type { Failure } from '../../core/protocol/reasons.ts';
import { TIMEOUT_MS, takeHeadStart } from './head-start.ts';

export const UNREACHABLE: Failure = {
  code: 'service.down',
  message: 'Sluice cannot be reached.',
  next: 'Check your connection, and that `sluice up` is running.',
};

export function failedWith(error: unknown, code: Failure['code']): boolean {
  return error instanceof SluiceError && failureOf(error).code === code;
}

function refusalIn(status: number, body: string): Failure {
  try {
    return (JSON.parse(body) as Partial<ApiError>).error ?? failureOf(`status ${status}`);
  } catch {
    // Sluice always explains itself in JSON, so this came from a tunnel or a proxy in front of it.
    return UNREACHABLE;
  }
}

async function send(path: string, init?: RequestInit): Promise<string> {
  let response: Response;
  let body: string;
  try {
    const early = init ? undefined : takeHeadStart(path);
    response = await (early ?? fetch(path, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) }));
    body = await response.text();
  } catch {
    throw new SluiceError(UNREACHABLE);
  }
  if (!response.ok) throw new SluiceError(refusalIn(response.status, body));
  return body;
}

export function getText(path: string): Promise<string> {
  return send(path);
}

export async function get<T>(path: string): Promise<T> {
  return JSON.parse(await send(path));
}

export async function remove(path: string): Promise<void> {
  await send(path, { method: 'DELETE' });
}

/** randomUUID is missing on a plain-HTTP address other than loopback. */
export function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

/** A request that got no answer may have had its effect, so sending it again reuses its key. */
const unansweredKeys = new Map<string, string>();

export async function post<T>(path: string, value: object = {}): Promise<T> {
  const body = JSON.stringify(value);
  const request = path + body;
  const key = unansweredKeys.get(request) ?? randomKey();
  unansweredKeys.delete(request);
  try {
    const headers = { 'Content-Type': 'application/json', 'Idempotency-Key': key };
    return JSON.parse(await send(path, { method: 'POST', headers, body }));
  } catch (error) {
    if (failedWith(error, 'service.down')) unansweredKeys.set(request, key);
    throw error;
  }
}
