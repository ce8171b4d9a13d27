// No i, l, o or u, which are easy to misread.
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';

function spell(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => ALPHABET[byte % ALPHABET.length]).join('');
}

async function digest(text: string): Promise<Uint8Array> {
  return new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text)));
}

export function randomId(): string {
  return spell(crypto.getRandomValues(new Uint8Array(10)));
}

/** The same key gives the same id, so a repeated request finds what the first one made. */
export async function idFromKey(key: string): Promise<string> {
  return spell((await digest(key)).subarray(0, 10));
}

/** 200 random bits, which is why a plain hash is enough to store it. */
export function randomSecret(): string {
  return `sluice_${spell(crypto.getRandomValues(new Uint8Array(40)))}`;
}

export async function hashSecret(secret: string): Promise<string> {
  return (await digest(secret)).toHex();
}
