import { createHash, randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import type { ApiError, Pairing } from '../../../core/protocol/api.ts';
import { fail, SluiceError } from '../../../core/protocol/reasons.ts';
import { writePairing } from '../../daemon/pairing.ts';
import type { Output } from '../follow.ts';
import { print, printJson, say, styled } from '../terminal.ts';

const POLL_MS = 500;
const LIFETIME_MS = 10 * 60_000;

/** The token is made here, and only its hash leaves before a person has confirmed the code. */
export async function pair(
  url: string,
  { json, name = hostname() }: Output & { name?: string },
): Promise<void> {
  if (!/^(https:|http:\/\/(localhost|127\.0\.0\.1)(:|$))/.test(url)) {
    fail('request.invalid', "the address must start with https://, or the runner's token could be overheard");
  }
  const token = `sluice_${randomBytes(25).toString('hex')}`;
  const { code } = await askForCode(url, { name, hash: createHash('sha256').update(token).digest('hex') });
  say(
    ['Your code is ', styled('bold', code), '.'],
    `Confirm it at ${url}/pair, or with \`sluice runner confirm ${code}\` where Sluice runs.`,
  );

  for (const deadline = Date.now() + LIFETIME_MS; !(await isConfirmed(url, token)); await delay(POLL_MS)) {
    if (Date.now() > deadline) fail('pairing.unknown');
  }
  writePairing({ url, token });
  if (json) printJson({ url, name });
  else
    print(
      'Paired. Allow a repository with `sluice allow DIR`, then run `sluice runner start` or `sluice runner install`.',
    );
}

async function askForCode(url: string, machine: { name: string; hash: string }): Promise<Pairing> {
  const request = {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(machine),
  };
  const answer = await fetch(`${url}/api/pairings`, request)
    .then((response) => response.json() as Promise<Partial<Pairing & ApiError>>)
    .catch(() => undefined);
  if (answer?.error?.next) throw new SluiceError(answer.error);
  return answer?.code ? (answer as Pairing) : fail('service.unreachable', url);
}

function isConfirmed(url: string, token: string): Promise<boolean> {
  return fetch(`${url}/api/runner/me`, { headers: { authorization: `Bearer ${token}` } })
    .then((response) => response.text().then(() => response.ok))
    .catch(() => false);
}
