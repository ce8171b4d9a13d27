import { inHome } from '../home.ts';
import { readJson, writeWhole } from '../support/files.ts';

/** The control plane that a runner belongs to, and its token there. */
export interface Pairing {
  url: string;
  token: string;
}

export function readPairing(): Pairing | undefined {
  return readJson(inHome('pairing.json'));
}

export function writePairing(pairing: Pairing): void {
  writeWhole(inHome('pairing.json'), JSON.stringify(pairing));
}
