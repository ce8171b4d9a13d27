import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { inHome } from '../home.ts';

export const SECRET_KEY_FILE = 'secret.key';

/** What the embedded control plane encrypts stored secrets with. It is made at the first start. */
export function secretKey(): string {
  const file = inHome(SECRET_KEY_FILE);
  const stored = existsSync(file) && readFileSync(file, 'utf8').trim();
  if (stored) return stored;
  const made = randomBytes(32).toString('hex');
  // Flushed, because nothing that it goes on to seal can be opened without it.
  writeFileSync(file, made, { mode: 0o600, flush: true });
  return made;
}
