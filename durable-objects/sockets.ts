import { HEARTBEAT, REVOKED } from '../core/protocol/frames.ts';
import type { Scope } from '../core/protocol/shares.ts';

/** The worker names the token behind a socket in this header. Only the worker can reach an object. */
export const TOKEN_HEADER = 'x-sluice-token-id';
export const PERSON_HEADER = 'x-sluice-person-id';

export function tokenOf(request: Request): string {
  return String(request.headers.get(TOKEN_HEADER));
}

/** What a share link lets its holder see, and until when. A preview has no end of its own. */
export type Pass = Scope & { expiresAt?: number };
export const PASS_HEADER = 'x-sluice-pass';

export function passOf(request: Request): Pass | undefined {
  return JSON.parse(request.headers.get(PASS_HEADER) ?? 'null') ?? undefined;
}

/** Accepts a hibernating socket, tagged with its token so that revoking can find it. */
export function acceptSocket(
  ctx: DurableObjectState,
  token: string,
): { socket: WebSocket; response: Response } {
  const { 0: client, 1: socket } = new WebSocketPair();
  ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair(HEARTBEAT.ping, HEARTBEAT.pong));
  ctx.acceptWebSocket(socket, [token]);
  return { socket, response: new Response(null, { status: 101, webSocket: client }) };
}

export function openSockets(ctx: DurableObjectState, token?: string): WebSocket[] {
  return ctx.getWebSockets(token).filter((socket) => socket.readyState === WebSocket.OPEN);
}

export function closeSockets(ctx: DurableObjectState, token?: string): void {
  for (const socket of openSockets(ctx, token)) socket.close(REVOKED.code, REVOKED.reason);
}
