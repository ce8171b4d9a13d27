import { hostname } from 'node:os';
import { text } from 'node:stream/consumers';
import type { Me } from '../../../core/protocol/people.ts';
import { fail, failureOf } from '../../../core/protocol/reasons.ts';
import { openInBrowser } from '../browser.ts';
import { Client, connect } from '../client.ts';
import { confirmMachine, refuseCleartext } from '../confirm-machine.ts';
import type { Output } from '../follow.ts';
import { forgetLogin, type Login, readLogin, saveLogin } from '../login.ts';
import { canAsk, oneLine, print, printJson, say } from '../terminal.ts';

export async function login(
  url: string,
  { json, open, withToken }: Output & { open: boolean; withToken?: boolean },
): Promise<void> {
  refuseCleartext(url);
  const token = withToken
    ? await readToken()
    : await confirmMachine(url, 'cli', hostname(), () => {
        say(`Type it at ${url}/login, in a browser where you are signed in.`);
        if (open && !json && canAsk()) openInBrowser(`${url}/login`);
      });
  const me = await new Client({ url, token }).get<Me>('/api/me');
  const earlier = readLogin();
  saveLogin({ url, token });
  if (earlier && earlier.token !== token) await revoke(earlier);
  if (json) printJson({ url, ...me });
  else print(`${describe(url, me)} Every command now goes there, until \`sluice logout\`.`);
}

async function readToken(): Promise<string> {
  const token = (await text(process.stdin)).trim();
  return /^\w+$/.test(token) ? token : fail('request.invalid', 'standard input must hold one token');
}

export async function logout({ json }: Output): Promise<void> {
  const current = readLogin();
  forgetLogin();
  if (current) await revoke(current);
  if (json) printJson({ loggedOut: current?.url ?? null });
  else print(current ? `Logged out of ${current.url}.` : 'You are not logged in to a remote control plane.');
}

/** An API token was not made by this machine, and may be in use elsewhere, so it is only forgotten. */
async function revoke(login: Login): Promise<void> {
  const client = new Client(login);
  try {
    if ((await client.get<Me>('/api/me')).permissions.includes('account')) await client.post('/api/sign-out');
  } catch (error) {
    if (failureOf(error).code !== 'login.ended')
      say(`The old token could not be revoked. Do that at ${login.url}/settings/devices.`);
  }
}

export async function whoami({ json }: Output): Promise<void> {
  const client = await connect();
  const me = await client.get<Me>('/api/me');
  if (json) printJson({ url: client.url, ...me });
  else print(describe(client.url, me));
}

function describe(url: string, { name, role, permissions }: Me): string {
  const scopes = permissions.includes('account') ? '' : `, with a token for ${permissions.join(', ')}`;
  return `You are ${oneLine(name)} (${role}) at ${url}${scopes}.`;
}
