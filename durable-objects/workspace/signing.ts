import { encodeBase64 } from 'hono/utils/encode';
import { type Envelope, KEY_PREFIX, PAYLOAD_TYPE, signedBytes } from '../../core/protocol/receipt.ts';
import type { Env } from '../../worker/env.ts';
import { privateKey } from './keys.ts';

const KEY = { name: 'signingKey', purpose: 'the key that signs receipts', algorithm: 'Ed25519' };

export async function sign(env: Env, kv: SyncKvStorage, payload: string): Promise<Envelope> {
  const jwk = await privateKey(env, kv, KEY);
  const key = await crypto.subtle.importKey('jwk', jwk, 'Ed25519', false, ['sign']);
  const signature = await crypto.subtle.sign('Ed25519', key, signedBytes(payload));
  return {
    payloadType: PAYLOAD_TYPE,
    payload: encodeBase64(new TextEncoder().encode(payload).buffer),
    signatures: [{ keyid: KEY_PREFIX + jwk.x, sig: encodeBase64(signature) }],
  };
}
