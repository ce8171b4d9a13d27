import { createHash, randomBytes } from 'node:crypto';

/** A token that stays on this machine until it is used. The control plane is told only its hash. */
export function newSecret(): { secret: string; hash: string } {
  const secret = `sluice_${randomBytes(25).toString('hex')}`;
  return { secret, hash: createHash('sha256').update(secret).digest('hex') };
}
