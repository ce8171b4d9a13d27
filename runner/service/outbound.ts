import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { type Request, Response } from 'miniflare';
import { Upstream } from '../network/upstream.ts';
import { log } from '../support/log.ts';

const TIMEOUT_MS = 10_000;
const upstream = new Upstream(() => false);

/**
 * The embedded control plane's way out, which only notifications take. Unlike on Cloudflare, a public name could lead
 * into this machine's network, so it obeys the runner's address rule, and its proxy. Only the status comes back.
 */
export async function sendOut(request: Request): Promise<Response> {
  try {
    const options = {
      method: request.method,
      headers: Object.fromEntries(request.headers),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    };
    const body = Buffer.from(await request.arrayBuffer());
    const [answer] = (await once(upstream.request(new URL(request.url), options).end(body), 'response')) as [
      IncomingMessage,
    ];
    answer.destroy();
    return new Response(null, { status: answer.statusCode });
  } catch (error) {
    log.warn({ err: error }, 'A notification could not be sent');
    return new Response(null, { status: 502 });
  }
}
