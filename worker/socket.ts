import { fail } from '../core/protocol/reasons.ts';
import { TOKEN_HEADER } from '../durable-objects/sockets.ts';
import type { ApiContext } from './route.ts';

export function isUpgrade(c: ApiContext): boolean {
  return c.req.header('upgrade')?.toLowerCase() === 'websocket';
}

/** The request that asks an object for a socket. It carries the token's id, and never the token. */
export function socketRequest(c: ApiContext): Request {
  if (!isUpgrade(c)) fail('request.invalid', 'this address takes a WebSocket');
  const { pathname, search } = new URL(c.req.url);
  return new Request(c.var.origin + pathname + search, {
    headers: { upgrade: 'websocket', [TOKEN_HEADER]: c.var.caller.token.id },
  });
}
