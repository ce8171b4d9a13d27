import { answerTo, type sendOn } from './exchange.ts';
import type { ModelRoute } from './gateway.ts';
import { Refusal } from './refusal.ts';

/** Above what any provider takes. */
const MAX_BODY_BYTES = 50_000_000;

/** Like `sendOn`, but it waits for the whole body, and sends what `rewrite` makes of it. */
export function rewriting(rewrite: NonNullable<ModelRoute['rewrite']>): typeof sendOn {
  return async ({ request, upstream, signal }, url, headers) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    for await (const chunk of request) {
      bytes += chunk.length;
      if (bytes > MAX_BODY_BYTES) throw new Refusal('the request is too large');
      chunks.push(chunk);
    }
    const body = JSON.stringify(rewrite(objectIn(Buffer.concat(chunks))));
    const framed = { ...headers, 'content-length': Buffer.byteLength(body) };
    return answerTo(upstream.request(url, { method: request.method, headers: framed, signal }).end(body));
  };
}

function objectIn(body: Buffer): Record<string, unknown> {
  try {
    return { ...JSON.parse(String(body)) };
  } catch {
    throw new Refusal('the request is not JSON');
  }
}
