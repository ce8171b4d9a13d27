import { encodeBase64 } from 'hono/utils/encode';
import { type Envelope, KEY_PREFIX, PAYLOAD_TYPE, signedBytes } from '../../core/protocol/receipt.ts';

const NAME = 'signingKey';

/** The workspace's one key, made at its first use. */
async function signingKey(kv: SyncKvStorage): Promise<JsonWebKey> {
  const stored = kv.get<JsonWebKey>(NAME);
  if (stored) return stored;
  const { privateKey } = (await crypto.subtle.generateKey('Ed25519', true, [
    'sign',
    'verify',
  ])) as CryptoKeyPair;
  const made = await crypto.subtle.exportKey('jwk', privateKey);
  // Another request may have made one meanwhile.
  if (!kv.get(NAME)) kv.put(NAME, made);
  return signingKey(kv);
}

export async function sign(kv: SyncKvStorage, payload: string): Promise<Envelope> {
  const jwk = await signingKey(kv);
  const key = await crypto.subtle.importKey('jwk', jwk, 'Ed25519', false, ['sign']);
  const signature = await crypto.subtle.sign('Ed25519', key, signedBytes(payload));
  return {
    payloadType: PAYLOAD_TYPE,
    payload: encodeBase64(new TextEncoder().encode(payload).buffer),
    signatures: [{ keyid: KEY_PREFIX + jwk.x, sig: encodeBase64(signature) }],
  };
}
