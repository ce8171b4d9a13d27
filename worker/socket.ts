import { fail } from '../core/protocol/reasons.ts';
import { PASS_HEADER, type Pass, TOKEN_HEADER } from '../durable-objects/sockets.ts';
import { taskObject, workspaceObject } from '../durable-objects/stubs.ts';
import type { ApiContext } from './route.ts';

export function isUpgrade(c: ApiContext): boolean {
  return c.req.header('upgrade')?.toLowerCase() === 'websocket';
}

/** The request that asks an object for a socket. It carries the token's id, and never the token. */
export function socketRequest(c: ApiContext, token = c.var.caller.token.id): Request {
  if (!isUpgrade(c)) fail('request.invalid', 'this address takes a WebSocket');
  const { search } = new URL(c.req.url);
  return new Request(`${c.var.origin}/${search}`, {
    headers: { upgrade: 'websocket', [TOKEN_HEADER]: token },
  });
}

/** A socket that ends with its token. Undefined if there is no such task. */
export async function openTaskSocket(
  c: ApiContext,
  task: string,
  token: string,
  pass?: Pass,
): Promise<Response | undefined> {
  const request = socketRequest(c, token);
  if (pass) request.headers.set(PASS_HEADER, JSON.stringify(pass));
  const response = await taskObject(c.env, task).fetch(request);
  if (!response.webSocket) return undefined;
  await workspaceObject(c.env).watch(token, task, pass?.expiresAt ?? null);
  return response;
}
