import {
  type PublicKeyCredentialCreationOptionsJSON,
  type PublicKeyCredentialRequestOptionsJSON,
  startAuthentication,
  startRegistration,
} from '@simplewebauthn/browser';
import { fail } from '../../core/protocol/reasons.ts';
import { post } from '../api/http.ts';

/** A browser does not tell a prompt that was closed from one that found no passkey. */
function explain({ name, message }: Error): never {
  if (name === 'InvalidStateError') fail('passkey.exists');
  return name === 'NotAllowedError' ? fail('passkey.not_given') : fail('passkey.refused', '', message);
}

export async function addPasskey(): Promise<void> {
  const optionsJSON = await post<PublicKeyCredentialCreationOptionsJSON>('/api/passkeys/options');
  await post('/api/passkeys', await startRegistration({ optionsJSON }).catch(explain));
}

export async function signInWithPasskey(): Promise<void> {
  const optionsJSON = await post<PublicKeyCredentialRequestOptionsJSON>('/api/sign-in/passkey/options');
  await post('/api/sign-in/passkey', await startAuthentication({ optionsJSON }).catch(explain));
}

/** The same page under the one name of this machine that takes passkeys. */
export function atLocalhost(address: string): URL {
  return Object.assign(new URL(address), { hostname: 'localhost' });
}
