import type { Env } from '../../worker/env.ts';
import { seal, unseal } from '../../worker/seal.ts';

export interface KeyKind {
  /** What it is stored under. */
  name: string;
  purpose: string;
  algorithm: string | SubtleCryptoGenerateKeyAlgorithm;
}

async function makeKey({ algorithm }: KeyKind): Promise<JsonWebKey> {
  const { privateKey } = (await crypto.subtle.generateKey(algorithm, true, [
    'sign',
    'verify',
  ])) as CryptoKeyPair;
  return (await crypto.subtle.exportKey('jwk', privateKey)) as JsonWebKey;
}

/** The workspace's one key of a kind, made at its first use. One that a backup brings back unsealed is sealed then. */
export async function privateKey(env: Env, kv: SyncKvStorage, kind: KeyKind): Promise<JsonWebKey> {
  const stored = kv.get<string | JsonWebKey>(kind.name);
  if (typeof stored === 'string') return JSON.parse(await unseal(env, kind.purpose, stored));
  const sealed = await seal(env, kind.purpose, JSON.stringify(stored ?? (await makeKey(kind))));
  // Another request may have made one meanwhile.
  if (typeof kv.get(kind.name) !== 'string') kv.put(kind.name, sealed);
  return privateKey(env, kv, kind);
}
