import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { getCACertificates, setDefaultCACertificates } from 'node:tls';
import { onTestFinished, vi } from 'vitest';
import { createAuthority } from '../../../runner/network/authority.ts';
import { openGateway } from '../../../runner/network/open-gateway.ts';
import { scratch } from '../../support/scratch.ts';

export async function open(rules = {}) {
  const gateway = await openGateway({ registries: false, allow: [], ...rules });
  onTestFinished(() => gateway.close());
  return gateway;
}

export function ownersNpmrc(...lines) {
  vi.stubEnv('HOME', scratch({ '.npmrc': lines.join('\n') }));
}

/** A server on loopback that goes by `name`, and records what it is asked. With `tls` it speaks https. */
export async function serve(
  answer = (_request, response) => response.end('ok'),
  { name = '127.0.0.1', tls } = {},
) {
  const requests = [];
  const server = (tls ? https : http).createServer(tls ?? {}, (request, response) => {
    const { method, url, headers } = request;
    requests.push({ method, url, headers });
    answer(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address();
  return {
    server,
    requests,
    port,
    host: `${name}:${port}`,
    url: `${tls ? 'https' : 'http'}://${name}:${port}`,
  };
}

/** A key and certificate for `name`, from a company's authority that the runner trusts during this test. */
export async function trustedCertificate(name) {
  const [authority, before] = [await createAuthority(), getCACertificates()];
  setDefaultCACertificates([authority.certificate]);
  onTestFinished(() => setDefaultCACertificates(before));
  return authority.issue(name);
}

/** A company's proxy. It answers plain requests itself, and leads each tunnel to that port on loopback. */
export async function serveProxy() {
  const proxy = await serve((_request, response) => response.end('from the proxy'));
  proxy.server.on('connect', ({ method, url, headers }, socket) => {
    proxy.requests.push({ method, url, headers });
    const remote = connect(Number(url.split(':')[1]), '127.0.0.1');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket
      .on('error', () => remote.destroy())
      .pipe(remote)
      .on('error', () => socket.destroy())
      .pipe(socket);
  });
  return proxy;
}

export function request(gateway, path, options = {}) {
  return http.request({ socketPath: gateway.socket, path, agent: false, ...options });
}

export async function ask(gateway, path, { body, ...options } = {}) {
  return answerOf(request(gateway, path, options).end(body));
}

export async function tunnel(gateway, authority) {
  const [response, socket] = await once(request(gateway, authority, { method: 'CONNECT' }).end(), 'connect');
  onTestFinished(() => socket.destroy());
  return { status: response.statusCode, socket };
}

export function askOver(socket, path, options = {}) {
  return answerOf(http.request({ createConnection: () => socket, path, ...options }).end());
}

async function answerOf(outgoing) {
  const [response] = await once(outgoing, 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}
