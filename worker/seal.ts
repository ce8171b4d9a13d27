import { fail } from '../core/protocol/reasons.ts';
import type { Env } from './env.ts';

const IV_BYTES = 12;
const utf8 = new TextEncoder();

/** Each purpose has a key of its own, so one sealed value cannot be passed off as another. */
async function keyFor({ SECRET_KEY }: Pick<Env, 'SECRET_KEY'>, purpose: string): Promise<CryptoKey> {
  const secret = utf8.encode(SECRET_KEY || fail('secret.no_key'));
  return crypto.subtle.deriveKey(
    { name: 'HKDF', hash: 'SHA-256', salt: new Uint8Array(), info: utf8.encode(purpose) },
    await crypto.subtle.importKey('raw', secret, 'HKDF', false, ['deriveKey']),
    { name: 'AES-GCM', length: 256 },
    false,
    ['encrypt', 'decrypt'],
  );
}

/** Encrypts a secret that has to be stored. `purpose` names it in an error, and must never change. */
export async function seal(env: Pick<Env, 'SECRET_KEY'>, purpose: string, secret: string): Promise<string> {
  const iv = crypto.getRandomValues(new Uint8Array(IV_BYTES));
  const sealed = await crypto.subtle.encrypt(
    { name: 'AES-GCM', iv },
    await keyFor(env, purpose),
    utf8.encode(secret),
  );
  return Uint8Array.of(...iv, ...new Uint8Array(sealed)).toBase64();
}

export async function unseal(env: Pick<Env, 'SECRET_KEY'>, purpose: string, sealed: string): Promise<string> {
  const bytes = Uint8Array.fromBase64(sealed);
  const secret = await crypto.subtle
    .decrypt(
      { name: 'AES-GCM', iv: bytes.subarray(0, IV_BYTES) },
      await keyFor(env, purpose),
      bytes.subarray(IV_BYTES),
    )
    .catch(() => fail('secret.wrong_key', purpose));
  return new TextDecoder().decode(secret);
}
