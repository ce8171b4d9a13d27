// Not loaded on demand: setting it up takes more than the 10 ms that the free plan gives a request.
import {
  type AuthenticationResponseJSON,
  generateAuthenticationOptions,
  generateRegistrationOptions,
  type PublicKeyCredentialCreationOptionsJSON,
  type PublicKeyCredentialRequestOptionsJSON,
  type RegistrationResponseJSON,
  verifyAuthenticationResponse,
  verifyRegistrationResponse,
} from '@simplewebauthn/server';
import type { Person } from '../../core/protocol/api.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { takesPasskeys } from '../../core/protocol/site.ts';
import { database } from '../db/database.ts';
import {
  CHALLENGE_MS,
  findPasskey,
  listPasskeys,
  notePasskeyUse,
  type StoredPasskey,
  saveChallenge,
  takeChallenge,
} from '../db/passkeys.ts';
import type { ApiContext } from '../route.ts';

/** EdDSA, ES256 and RS256, which WebAuthn recommends. */
const ALGORITHMS = [-8, -7, -257];

function siteOf(c: ApiContext): string {
  const url = new URL(c.var.origin);
  return takesPasskeys(url) ? url.hostname : fail('passkey.no_site', url.origin);
}

/** A challenge is stored with what it was made for, so that it is good for nothing else. */
function expectations(c: ApiContext, purpose: string) {
  return {
    expectedChallenge: (challenge: string) => takeChallenge(database(c.env), `${purpose} ${challenge}`),
    expectedOrigin: c.var.origin,
    expectedRPID: siteOf(c),
    requireUserVerification: true,
  };
}

const refused = (error: Error): never => fail('passkey.refused', '', error.message);

export async function registrationOptions(c: ApiContext): Promise<PublicKeyCredentialCreationOptionsJSON> {
  const { person } = c.var.caller;
  const db = database(c.env);
  const options = await generateRegistrationOptions({
    rpName: 'Sluice',
    rpID: siteOf(c),
    // Services on two ports of localhost are one site, and must not replace each other's passkeys.
    userID: new Uint8Array(
      await crypto.subtle.digest('SHA-256', new TextEncoder().encode(`${c.var.origin} ${person.id}`)),
    ),
    userName: person.name,
    userDisplayName: person.name,
    timeout: CHALLENGE_MS,
    excludeCredentials: (await listPasskeys(db, person.id)).map(({ id }) => ({ id })),
    authenticatorSelection: { residentKey: 'required', userVerification: 'required' },
    supportedAlgorithmIDs: ALGORITHMS,
  });
  await saveChallenge(db, `${person.id} ${options.challenge}`);
  return options;
}

export async function verifyRegistration(
  c: ApiContext,
  response: unknown,
): Promise<Pick<StoredPasskey, 'id' | 'site' | 'publicKey' | 'counter'>> {
  const { registrationInfo } = await verifyRegistrationResponse({
    ...expectations(c, c.var.caller.person.id),
    response: response as RegistrationResponseJSON,
    supportedAlgorithmIDs: ALGORITHMS,
  }).catch(refused);
  const { id, publicKey, counter } = registrationInfo?.credential ?? fail('passkey.refused');
  return { id, site: siteOf(c), publicKey: publicKey.toBase64(), counter };
}

/** It names no passkey, so it tells a stranger nothing about who is here. */
export async function signInOptions(c: ApiContext): Promise<PublicKeyCredentialRequestOptionsJSON> {
  const options = await generateAuthenticationOptions({
    rpID: siteOf(c),
    timeout: CHALLENGE_MS,
    userVerification: 'required',
  });
  await saveChallenge(database(c.env), `sign-in ${options.challenge}`);
  return options;
}

export async function verifySignIn(c: ApiContext, response: { id: string }): Promise<Person> {
  const db = database(c.env);
  const { publicKey, counter, person } = (await findPasskey(db, response.id)) ?? fail('passkey.unknown');
  const { verified, authenticationInfo } = await verifyAuthenticationResponse({
    ...expectations(c, 'sign-in'),
    response: response as AuthenticationResponseJSON,
    credential: { id: response.id, publicKey: Uint8Array.fromBase64(publicKey), counter },
  }).catch(refused);
  if (!verified) fail('passkey.refused');
  await notePasskeyUse(db, response.id, authenticationInfo.newCounter);
  return person;
}
