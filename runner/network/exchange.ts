import type { ClientRequest, IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import type { Upstream } from './upstream.ts';

/** One request from the sandbox, and the means to answer it. */
export interface Exchange {
  url: URL;
  request: IncomingMessage;
  response: ServerResponse;
  upstream: Upstream;
  /** Aborts when the sandbox stops waiting. */
  signal: AbortSignal;
}

/** These describe one connection, not the message. Node frames and addresses each message anew. */
const HOP_BY_HOP = /^(connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|host|expect)$/;

const anyHeader = (_name: string): boolean => true;

export function endToEndHeaders(headers: IncomingHttpHeaders, keep = anyHeader): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.test(name) && keep(name)));
}

/** Sends the request on to `url` as it arrives, and gives the answer as soon as it begins. */
export function sendOn(exchange: Exchange, url: URL, headers: IncomingHttpHeaders): Promise<IncomingMessage> {
  const { request, upstream, signal } = exchange;
  // Node sends the body of a GET or DELETE unframed unless told, and a server would read it as a new request.
  const framing = request.headers['transfer-encoding'] && { 'transfer-encoding': 'chunked' };
  const outgoing = upstream.request(url, {
    method: request.method,
    headers: { ...headers, ...framing },
    signal,
  });
  return answerTo(request.pipe(outgoing));
}

export function answerTo(outgoing: ClientRequest): Promise<IncomingMessage> {
  // The listener stays, because a connection can still break after the answer has begun.
  return new Promise((resolve, reject) => outgoing.on('response', resolve).on('error', reject));
}

export async function passBack(
  answer: IncomingMessage,
  response: ServerResponse,
  keep = anyHeader,
): Promise<void> {
  response.writeHead(answer.statusCode ?? 502, endToEndHeaders(answer.headers, keep)).flushHeaders();
  await pipeline(answer, response);
}

/** For answers to the owner's credentials: a session cookie would be as good as they are. */
export function exceptCookies(name: string): boolean {
  return name !== 'set-cookie';
}
