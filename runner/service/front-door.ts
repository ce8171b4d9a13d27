import { once } from 'node:events';
import { statfsSync } from 'node:fs';
import {
  Agent,
  createServer,
  type IncomingMessage,
  request,
  type Server,
  type ServerResponse,
} from 'node:http';
import { type AddressInfo, connect, isIP } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';
import { MAX_BODY } from '../../core/protocol/constants.ts';
import { fail, failure } from '../../core/protocol/reasons.ts';
import { inHome } from '../home.ts';
import { answerLocally, refuse } from './local-routes.ts';

/** Miniflare believes these headers from anyone. */
const SPOOFABLE = /^(mf-|cf-|x-forwarded-|forwarded$)/;
/** And it serves its own tools here, without sign-in. */
const MINIFLARE_PATHS = /^\/+(cdn-cgi|__cf_local)/i;

/**
 * When an object closes a socket that never sent it a message, workerd keeps the connection for 10 s more, and a
 * client reports the end only then. A share link's viewers never speak, and must hear at once that it was revoked.
 */
const EMPTY_MESSAGE = Buffer.from([0x81, 0x80, 0, 0, 0, 0]);

export interface FrontDoor {
  port: number;
  /** Requests wait until this is called. */
  leadTo(workerPort: number): void;
}

/** The only port that people and runners are given. Miniflare's own is never shown. */
export async function openFrontDoor(ports: number[], instance: string): Promise<FrontDoor> {
  const { promise: workerPort, resolve: leadTo } = Promise.withResolvers<number>();
  // Shorter than workerd's own 5 s, so that no request is sent on a connection that it is closing.
  const agent = new Agent({ keepAlive: true, timeout: 4000 });

  const server = createServer(async (incoming, response) => {
    const path = safePath(incoming);
    if (!path) return refuse(response, 404, failure('route.not_found', incoming.url));
    // The worker refuses it too, but by hanging up on a sender who then never reads why.
    if (Number(incoming.headers['content-length']) > MAX_BODY.bytes) {
      return refuse(response, 413, failure('request.too_large', MAX_BODY.words));
    }
    if (path.startsWith('/local/'))
      return answerLocally(incoming, response, { instance, workerPort: await workerPort });
    forward(incoming, response, { port: await workerPort, path, agent });
  });
  server.on('upgrade', async (incoming: IncomingMessage, socket: Duplex, head: Buffer) => {
    socket.on('error', () => {});
    const path = safePath(incoming);
    if (path) tunnel(incoming, socket, head, { port: await workerPort, path });
    else socket.end('HTTP/1.1 404 Not Found\r\n\r\n');
  });
  return { port: await listen(server, ports), leadTo };
}

async function listen(server: Server, ports: number[]): Promise<number> {
  for (const port of ports) {
    try {
      await once(server.listen(port, '127.0.0.1'), 'listening');
      return (server.address() as AddressInfo).port;
    } catch (error) {
      if (!['EADDRINUSE', 'EACCES'].includes(String((error as NodeJS.ErrnoException).code))) throw error;
    }
  }
  return fail('service.port_taken', String(ports[0]));
}

/** The path as the worker will read it, so that the check and the use agree. */
function safePath({ url = '' }: IncomingMessage): string | undefined {
  const parsed = url.startsWith('/') ? URL.parse(`http://worker${url}`) : null;
  return parsed && !MINIFLARE_PATHS.test(parsed.pathname) ? parsed.pathname + parsed.search : undefined;
}

function safeHeaders(incoming: IncomingMessage): [string, string][] {
  const kept = Object.entries(incoming.headers).filter(([name]) => !SPOOFABLE.test(name));
  return [
    ...kept.map(([name, value]): [string, string] => [name, String(value)]),
    ['cf-connecting-ip', senderOf(incoming)],
  ];
}

/** Only this machine can connect, so a forwarded request comes from the owner's tunnel, which adds the last address. */
function senderOf({ headers }: IncomingMessage): string {
  const last = String(headers['x-forwarded-for']).split(',').at(-1)?.trim() ?? '';
  return isIP(last) ? last : '127.0.0.1';
}

/** workerd reports a full disk as an internal error with no cause. */
function isDiskFull(): boolean {
  const { bavail, bsize } = statfsSync(inHome());
  return bavail * bsize < 1_000_000;
}

function forward(
  incoming: IncomingMessage,
  response: ServerResponse,
  to: { port: number; path: string; agent: Agent },
): void {
  const headers = Object.fromEntries(safeHeaders(incoming).filter(([name]) => name !== 'connection'));
  const outgoing = request({ ...to, host: '127.0.0.1', method: incoming.method, headers }, (answer) => {
    // `pipeline` throws on a stream that has closed, as when a browser has gone on to another page.
    if (response.destroyed) return void answer.destroy();
    if (answer.statusCode === 500 && isDiskFull()) {
      answer.resume();
      return refuse(response, 507, failure('storage.unwritable', inHome()));
    }
    response.writeHead(answer.statusCode ?? 502, answer.rawHeaders);
    pipeline(answer, response, () => {});
  });
  outgoing.on('error', () => response.headersSent || refuse(response, 503, failure('service.down')));
  incoming.pipe(outgoing);
}

/** Joins the two sockets only once the worker has agreed, so that a refused upgrade is no way past the checks. */
function tunnel(
  incoming: IncomingMessage,
  socket: Duplex,
  head: Buffer,
  to: { port: number; path: string },
): void {
  const headers = Object.fromEntries(safeHeaders(incoming));
  const outgoing = request({
    path: to.path,
    headers,
    createConnection: () => connect({ port: to.port, host: '127.0.0.1', noDelay: true }),
  });
  outgoing.on('error', () => socket.destroy());
  outgoing.on('response', (answer) => {
    socket.end(`HTTP/1.1 ${answer.statusCode} ${answer.statusMessage}\r\nconnection: close\r\n\r\n`);
    answer.destroy();
  });
  outgoing.on('upgrade', (answer, upstream, firstFrames) => {
    if (socket.destroyed) return void upstream.destroy();
    const lines = Object.entries(answer.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    socket.write(`HTTP/1.1 101 Switching Protocols\r\n${lines.join('')}\r\n`);
    socket.write(firstFrames);
    if (to.path.startsWith('/api/shared/')) upstream.write(EMPTY_MESSAGE);
    upstream.write(head);
    pipeline(socket, upstream, socket, () => upstream.destroy());
  });
  outgoing.end();
}
