import { LOCAL_RUNNER } from '../../core/protocol/constants.ts';
import { fail, failureOf } from '../../core/protocol/reasons.ts';
import { readPairing } from '../daemon/pairing.ts';
import { Client } from './client.ts';
import { readLogin } from './login.ts';

/** The id of this machine's runner at the control plane that commands go to, if it has one there. */
export async function findThisRunner(): Promise<string | undefined> {
  const login = readLogin();
  if (!login) return LOCAL_RUNNER;
  const pairing = readPairing();
  if (pairing?.url !== login.url) return undefined;
  try {
    return (await new Client(pairing).get<{ id: string }>('/api/runner/me')).id;
  } catch (error) {
    if (failureOf(error).code === 'login.ended') return undefined;
    throw error;
  }
}

export async function thisRunner(): Promise<string> {
  return (await findThisRunner()) ?? fail('runner.unpaired');
}
