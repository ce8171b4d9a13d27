import { setTimeout as delay } from 'node:timers/promises';
import type { ApiError, Pairing } from '../../core/protocol/api.ts';
import { fail, SluiceError } from '../../core/protocol/reasons.ts';
import { newSecret } from '../support/new-secret.ts';
import { say, styled } from './terminal.ts';

const POLL_MS = 500;
const LIFETIME_MS = 10 * 60_000;

const KINDS = {
  runner: { ask: '/api/pairings', probe: '/api/runner/me', expired: 'pairing.unknown' },
  cli: { ask: '/api/logins', probe: '/api/me', expired: 'login.unknown' },
} as const;

export function refuseCleartext(url: string): void {
  if (!/^(https:|http:\/\/(localhost|127\.0\.0\.1)(:|$))/.test(url))
    fail('request.invalid', 'the address must start with https://, or the token could be overheard');
}

/** Gives this machine's new token. It is made here, and only its hash leaves before a person has confirmed the code. */
export async function confirmMachine(
  url: string,
  kind: keyof typeof KINDS,
  name: string,
  onCode: (code: string) => void,
): Promise<string> {
  refuseCleartext(url);
  const { ask, probe, expired } = KINDS[kind];
  const { secret: token, hash } = newSecret();
  const { code } = await askForCode(url, ask, { name, hash });
  say(['Your code is ', styled('bold', code), '.']);
  onCode(code);

  for (
    const deadline = Date.now() + LIFETIME_MS;
    !(await isAccepted(url + probe, token));
    await delay(POLL_MS)
  ) {
    if (Date.now() > deadline) fail(expired);
  }
  return token;
}

async function askForCode(
  url: string,
  path: string,
  machine: { name: string; hash: string },
): Promise<Pairing> {
  const request = {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(machine),
  };
  const answer = await fetch(url + path, request)
    .then((response) => response.json() as Promise<Partial<Pairing & ApiError>>)
    .catch(() => undefined);
  if (answer?.error?.next) throw new SluiceError(answer.error);
  return answer?.code ? (answer as Pairing) : fail('service.unreachable', url);
}

function isAccepted(url: string, token: string): Promise<boolean> {
  return fetch(url, { headers: { authorization: `Bearer ${token}` } })
    .then((response) => response.text().then(() => response.ok))
    .catch(() => false);
}
