import { hostname, userInfo } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import type { OwnerAccess } from '../../core/protocol/people.ts';
import { fail, failureOf } from '../../core/protocol/reasons.ts';
import { Client } from '../cli/client.ts';

const PATIENCE_MS = 5 * 60_000;
const RETRY_MS = 2000;

/** A new name takes minutes to resolve, and the version before, which knows another key, answers for a while. */
const NOT_YET = ['service.unreachable', 'login.ended'];

/** Becomes the owner, as soon as the new version answers. */
export async function claim(url: string, setupKey: string): Promise<OwnerAccess> {
  const client = new Client({ url, token: setupKey });
  for (const deadline = Date.now() + PATIENCE_MS; ; await delay(RETRY_MS)) {
    try {
      return await client.post('/api/setup', { owner: userInfo().username, machine: hostname() });
    } catch (error) {
      const { code, detail } = failureOf(error);
      if (!NOT_YET.includes(code)) throw error;
      if (Date.now() > deadline) fail('deploy.silent', url, detail);
    }
  }
}
