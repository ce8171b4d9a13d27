import { request } from 'node:http';
import { text } from 'node:stream/consumers';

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
