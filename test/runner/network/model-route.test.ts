import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { fail } from '../../../core/protocol/reasons.ts';
import { createAuthority } from '../../../runner/network/authority.ts';
import { GATEWAY_PORT, MODEL_URL } from '../../../runner/network/gateway.ts';
import { ask, askOver, open, request, serve, trustedCertificate, tunnel } from './servers.ts';

const POST = { method: 'POST' };

function openFor(upstream, route = {}) {
  const allows = (method, path) => method === 'POST' && path.startsWith('/v1/messages');
  return open({ model: { upstream, allows, credentials: async () => ({ 'X-Api-Key': 'real' }), ...route } });
}

test("the runner's credentials replace the sandbox's", async () => {
  const model = await serve((request, response) =>
    request.pipe(response.setHeader('set-cookie', 'session=1')),
  );
  const gateway = await openFor(`${model.url}/base/`);
  const own = ['authorization', 'x-api-key', 'x-goog-api-key', 'cookie', 'x-http-method-override'];
  const headers = { ...Object.fromEntries(own.map((name) => [name, 'own'])), 'anthropic-version': '1' };

  const answer = await ask(gateway, '/model/v1/messages?beta=true&key=own', { ...POST, headers, body: 'hi' });

  expect([answer.body, answer.headers['set-cookie']]).toEqual(['hi', undefined]);
  expect(model.requests).toMatchObject([
    {
      url: '/base/v1/messages?beta=true',
      headers: { host: model.host, 'x-api-key': 'real', 'anthropic-version': '1' },
    },
  ]);
  expect(JSON.stringify(model.requests)).not.toContain('own');
});

test('credentials are asked for at each request, and their failure is a 401', async () => {
  const [model, keys] = [await serve(), ['first']];
  const credentials = async () => ({
    authorization: keys.pop() ?? fail('agent.not_signed_in', 'it expired'),
  });
  const gateway = await openFor(model.url, { credentials });
  expect((await ask(gateway, '/model/v1/messages', POST)).status).toBe(200);
  expect(await ask(gateway, '/model/v1/messages', POST)).toMatchObject({
    status: 401,
    body: expect.stringContaining('it expired'),
  });
});

test('both directions stream before either has ended', async () => {
  const model = await serve((request, response) => request.pipe(response));
  const outgoing = request(await openFor(model.url), '/model/v1/messages', POST);
  outgoing.write('one');
  const [response] = await once(outgoing, 'response');
  expect(String(await once(response, 'data'))).toBe('one');
  outgoing.end('two');
  expect(await text(response)).toBe('two');
});

test('a sandbox that hangs up ends the request to the model', async () => {
  const model = await serve(() => {});
  const outgoing = request(await openFor(model.url), '/model/v1/messages', POST).on('error', () => {});
  outgoing.end();
  const [, response] = await once(model.server, 'request');
  outgoing.destroy();
  await once(response, 'close');
  expect(response.writableFinished).toBe(false);
});

test('an answer that breaks off does not look complete', async () => {
  const model = await serve((_request, response) => response.write('half', () => response.destroy()));
  await expect(ask(await openFor(model.url), '/model/v1/messages', POST)).rejects.toThrow('aborted');
});

test('it is reached through the proxy variables too, plainly or by a tunnel', async () => {
  const gateway = await openFor((await serve()).url);
  expect((await ask(gateway, `${MODEL_URL}/v1/messages`, POST)).body).toBe('ok');
  const { socket } = await tunnel(gateway, `127.0.0.1:${GATEWAY_PORT}`);
  expect((await askOver(socket, '/model/v1/messages', POST)).body).toBe('ok');
});

test('an https model must have a certificate that the runner trusts', async () => {
  const trusted = await serve(undefined, { tls: await trustedCertificate('127.0.0.1') });
  const unknown = await serve(undefined, { tls: await (await createAuthority()).issue('127.0.0.1') });
  expect((await ask(await openFor(trusted.url), '/model/v1/messages', POST)).body).toBe('ok');
  expect((await ask(await openFor(unknown.url), '/model/v1/messages', POST)).status).toBe(502);
  expect(unknown.requests).toEqual([]);
});

test.each([
  ['GET', '/model/v1/messages'],
  ['POST', '/model/v1/keys'],
  ['POST', '/other/v1/messages'],
  ['POST', '/model/v1/messages/../keys'],
  ['POST', '/model/v1/messages/%2e%2e/keys'],
  ['POST', '/model/v1/messages%2F..%2Fkeys'],
  ['POST', '/model/v1/messages/%252e%252e/keys'],
  ['POST', '/model/v1/messages/..;/keys'],
  ['POST', '/model/v1/messages\\..\\keys'],
  ['POST', '/model/v1/messages%5c..%5ckeys'],
  ['POST', '/model/v1/keys?/v1/messages'],
])('%s %s is refused', async (method, path) => {
  const model = await serve();
  expect((await ask(await openFor(model.url), path, { method })).status).toBe(403);
  expect(model.requests).toEqual([]);
});

test("the model's host is not open by any other way", async () => {
  const model = await serve();
  const gateway = await openFor(model.url);
  expect((await ask(gateway, `${model.url}/v1/messages`, POST)).status).toBe(403);
  expect((await tunnel(gateway, model.host)).status).toBe(403);
});
