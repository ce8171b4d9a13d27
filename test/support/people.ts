import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect } from 'vitest';
import { makeSluice } from './sluice.ts';

const UPGRADE = {
  connection: 'upgrade',
  upgrade: 'websocket',
  'sec-websocket-version': '13',
  'sec-websocket-key': Buffer.alloc(16).toString('base64'),
};

/** Sends a request with exactly these headers, which `fetch` will not. A path that ends in /socket is opened as one. */
export function sender(sluice) {
  return (method, path, headers = {}, body = {}) =>
    new Promise((resolve, reject) => {
      const all = {
        'content-type': 'application/json',
        ...(path.endsWith('/socket') && UPGRADE),
        ...headers,
      };
      request({ host: '127.0.0.1', port: sluice.record().port, method, path, headers: all, agent: false })
        .on('response', async (response) => {
          const raw = await text(response);
          resolve({
            status: response.statusCode,
            headers: response.headers,
            setCookie: response.headers['set-cookie']?.[0],
            body: /json/.test(response.headers['content-type']) ? JSON.parse(raw) : raw,
          });
        })
        .on('upgrade', (response, socket) => socket.destroy() && resolve({ status: response.statusCode }))
        .on('error', reject)
        .end(['GET', 'DELETE'].includes(method) ? undefined : JSON.stringify(body));
    });
}

export const secretOf = (link) => new URL(link).hash.slice(1);

/** The browser that a response signed in: its `headers`, and `send` to make a request with them. */
export function browserOf(sluice, { setCookie, body }) {
  const headers = { cookie: setCookie.split(';')[0], origin: sluice.url };
  return { ...body, headers, send: (method, path, data) => sender(sluice)(method, path, headers, data) };
}

/** A new person, who has accepted the owner's invitation in a browser. */
export async function invite(sluice, name, role) {
  const { url } = await (await sluice.api('/api/invitations', { body: { name, role } })).json();
  return browserOf(sluice, await sender(sluice)('POST', '/api/join', {}, { token: secretOf(url) }));
}

/** Another machine's CLI, logged in as the person whose `browser` confirms its code. */
export async function logIn(sluice, browser, machine = makeSluice()) {
  const login = machine.launch(['login', sluice.url]);
  const exited = once(login, 'exit');
  const [code] = String((await once(login.stderr, 'data'))[0]).match(/\w{4}-\w{4}/);
  await browser.send('POST', `/api/logins/${code}/confirm`);
  await exited;
  return machine;
}

/** The reason code of a refusal, or `ok`. */
export async function outcome(response) {
  return (await response).body?.error?.code ?? 'ok';
}

/** The code that the server closes a socket with. workerd may hold the connection for 10 s more, which is not waited for. */
export async function closeCode(socket) {
  const closed = once(socket, 'close');
  await expect.poll(() => socket.readyState).not.toBe(socket.OPEN);
  socket.terminate();
  return (await closed)[0];
}
