import { rmSync } from 'node:fs';
import { inHome } from '../home.ts';
import { readJson, writeWhole } from '../support/files.ts';

/** The control plane that commands talk to in place of the local service, and the person's token there. */
export interface Login {
  url: string;
  token: string;
}

export function readLogin(): Login | undefined {
  return readJson(inHome('login.json'));
}

export function saveLogin(login: Login): void {
  writeWhole(inHome('login.json'), JSON.stringify(login));
}

export function forgetLogin(): void {
  rmSync(inHome('login.json'), { force: true });
}
