import { once } from 'node:events';
import { get, type IncomingMessage, type ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { type Failure, failure } from '../../core/protocol/reasons.ts';
import { FIRST_OWNER } from '../../core/protocol/roles.ts';
import { allow } from '../config/allowed.ts';
import { fullPath, nameRepository } from '../git/locate.ts';
import { explain } from '../support/explain.ts';

const MAX_BODY_BYTES = 10_000;

function reply(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

export function refuse(response: ServerResponse, status: number, error: Failure): void {
  reply(response, status, { error });
}

/** What only this machine may decide. These requests never reach the control plane. */
export async function answerLocally(
  request: IncomingMessage,
  response: ServerResponse,
  { instance, workerPort }: { instance: string; workerPort: number },
): Promise<void> {
  const route = `${request.method} ${request.url}`;
  try {
    // A backup freezes the process group that this part leads, with workerd in it.
    if (route === 'GET /local/service') reply(response, 200, { instance, group: process.pid });
    else if (route !== 'POST /local/allow') refuse(response, 404, failure('route.not_found', request.url));
    else if (!(Number(request.headers['content-length']) <= MAX_BODY_BYTES))
      refuse(response, 413, failure('request.too_large', '10 KB'));
    else if (!isFromThisMachine(request))
      refuse(response, 403, failure('auth.forbidden', 'it is not from this machine'));
    else if (!(await isOwner(request, workerPort))) refuse(response, 401, failure('auth.required'));
    else reply(response, 200, { repo: await allowFrom(request) });
  } catch (error) {
    refuse(response, 422, explain(error));
  }
}

/** A tunnel also connects from loopback, but under another name or with forwarding headers. */
function isFromThisMachine({ headers }: IncomingMessage): boolean {
  const isForwarded = Object.keys(headers).some((name) =>
    /^(x-forwarded-|forwarded$|cf-|x-real-ip$)/.test(name),
  );
  const isLoopback = /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(String(headers.host));
  return isLoopback && !isForwarded && headers.origin === `http://${headers.host}`;
}

async function isOwner({ headers: { host, cookie = '' } }: IncomingMessage, port: number): Promise<boolean> {
  const [answer] = await once(
    get({ host: '127.0.0.1', port, path: '/api/me', headers: { host, cookie }, agent: false }),
    'response',
  );
  return ((await json(answer)) as { id?: string }).id === FIRST_OWNER;
}

async function allowFrom(request: IncomingMessage): Promise<string> {
  const body = (await json(request).catch(() => null)) as { repo?: unknown } | null;
  const root = await nameRepository(String(body?.repo), fullPath);
  allow(root);
  return root;
}
