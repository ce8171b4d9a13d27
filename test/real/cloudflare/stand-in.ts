import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { cloudflareApi, TOKEN } from './api.ts';
import { Platform } from './platform.ts';

async function serve(answer) {
  const server = createServer(async (incoming, outgoing) => {
    const { method, headers, url } = incoming;
    const body = method === 'GET' ? undefined : await buffer(incoming);
    const response = await answer(`https://${headers.host}${url}`, { method, headers, body });
    outgoing.writeHead(response.status, { 'content-type': response.headers.get('content-type') });
    outgoing.end(Buffer.from(await response.arrayBuffer()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return server.address().port;
}

/** A Cloudflare account on loopback. `env` points the CLI and wrangler at it, and at nothing else. */
export async function startCloudflare() {
  const state = {
    accounts: [{ id: 'a'.repeat(32), name: 'Personal' }],
    databases: [],
    workers: new Map(),
    domains: [],
    calls: [],
    unknown: [],
    /** The calls that the token is not allowed to make. */
    refused: undefined,
  };
  const platform = new Platform();
  onTestFinished(() => platform.stop());
  const api = cloudflareApi(state, platform);
  const env = {
    CLOUDFLARE_API_TOKEN: TOKEN,
    CLOUDFLARE_API_BASE_URL: `http://127.0.0.1:${await serve((url, init) => api.request(url, init))}`,
    EDGE_PORT: await serve((url, init) => platform.fetch(url, init)),
    NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, 'only-loopback.cjs'))}`,
  };
  return Object.assign(state, { env, platform });
}
