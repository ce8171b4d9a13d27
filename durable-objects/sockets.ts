import { HEARTBEAT, REVOKED } from '../core/protocol/frames.ts';

/** The worker names the token behind a socket in this header. Only the worker can reach an object. */
export const TOKEN_HEADER = 'x-sluice-token-id';

export function tokenOf(request: Request): string {
  return String(request.headers.get(TOKEN_HEADER));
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
