import { text } from 'node:stream/consumers';
import type { Me } from '../../../core/protocol/people.ts';
import { Client } from '../client.ts';
import type { Output } from '../follow.ts';
import { forgetLogin, readLogin, saveLogin } from '../login.ts';
import { oneLine, print, printJson } from '../terminal.ts';

export async function login(url: string, { json }: Output): Promise<void> {
  const token = (await text(process.stdin)).trim();
  const me = await new Client({ url, token }).get<Me>('/api/me');
  saveLogin({ url, token });
  if (json) printJson({ url, ...me });
  else print(`Logged in to ${url} as ${oneLine(me.name)} (${me.role}).`);
}

export async function logout({ json }: Output): Promise<void> {
  const login = readLogin();
  if (login) await new Client(login).post('/api/sign-out');
  forgetLogin();
  if (json) printJson({ loggedOut: login?.url ?? null });
  else print(login ? `Logged out of ${login.url}.` : 'You are not logged in to a remote control plane.');
}
