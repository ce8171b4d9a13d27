import { encodeBase64 } from 'hono/utils/encode';
import { type Envelope, KEY_PREFIX, PAYLOAD_TYPE, signedBytes } from '../../core/protocol/receipt.ts';
import type { Env } from '../../worker/env.ts';
import { seal, unseal } from '../../worker/seal.ts';

const NAME = 'signingKey';
const PURPOSE = 'the key that signs receipts';

async function makeKey(): Promise<JsonWebKey> {
  const { privateKey } = (await crypto.subtle.generateKey('Ed25519', true, [
    'sign',
    'verify',
  ])) as CryptoKeyPair;
  return (await crypto.subtle.exportKey('jwk', privateKey)) as JsonWebKey;
}

/** The workspace's one key, made at its first use. One that a backup brings back unsealed is sealed then. */
async function signingKey(env: Env, kv: SyncKvStorage): Promise<JsonWebKey> {
  const stored = kv.get<string | JsonWebKey>(NAME);
  if (typeof stored === 'string') return JSON.parse(await unseal(env, PURPOSE, stored));
  const sealed = await seal(env, PURPOSE, JSON.stringify(stored ?? (await makeKey())));
  // Another request may have made one meanwhile.
  if (typeof kv.get(NAME) !== 'string') kv.put(NAME, sealed);
  return signingKey(env, kv);
}

export async function sign(env: Env, kv: SyncKvStorage, payload: string): Promise<Envelope> {
  const jwk = await signingKey(env, kv);
  const key = await crypto.subtle.importKey('jwk', jwk, 'Ed25519', false, ['sign']);
  const signature = await crypto.subtle.sign('Ed25519', key, signedBytes(payload));
  return {
    payloadType: PAYLOAD_TYPE,
    payload: encodeBase64(new TextEncoder().encode(payload).buffer),
    signatures: [{ keyid: KEY_PREFIX + jwk.x, sig: encodeBase64(signature) }],
  };
}
