import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { type Duplex, pipeline } from 'node:stream';
import { type AllowedHost, covers } from './allow-list.ts';
import { download, isDownload } from './download.ts';
import { type Exchange, endToEndHeaders, passBack, sendOn } from './exchange.ts';
import { MODEL_URL, type ModelRoute } from './gateway.ts';
import { intercept } from './interception.ts';
import { callModel } from './model-route.ts';
import { Refusal } from './refusal.ts';
import { type Registry, registryFor } from './registries.ts';
import { Upstream } from './upstream.ts';
import { bareHost, parseAuthority, parseWebUrl, sameEndpoint } from './urls.ts';

export interface Routes {
  registries: Registry[];
  allowed: AllowedHost[];
  model: ModelRoute | undefined;
}

const GATEWAY = new URL(new URL(MODEL_URL).origin);
const MAX_REFUSED_HOSTS = 50;
const MAX_HOST_CHARS = 260;

/** Decides where each request and tunnel from one sandbox may go, and takes it there. */
export class SandboxProxy {
  readonly refused = new Set<string>();
  readonly #routes: Routes;
  readonly #upstream = new Upstream((url) => this.#isNamedByOwner(url));
  readonly #http: Server;
  /** What each connection leads to. The Host header is never asked, because the sandbox writes it. */
  readonly #origins = new WeakMap<Duplex, URL>();

  constructor(routes: Routes) {
    this.#routes = routes;
    // The job has its own time limit, and an agent may think for minutes between requests.
    this.#http = createServer({ requestTimeout: 0, keepAliveTimeout: 0 })
      .on('request', (request, response) => this.#onRequest(request, response))
      .on('connect', (request, socket, head) => this.#onConnect(request, socket, head));
  }

  /** Takes a connection that the sandbox made to the gateway's own port. */
  accept(socket: Duplex): void {
    this.#serve(socket, GATEWAY);
  }

  /** Takes a connection that the sandbox made straight to `url`, on its loopback. */
  acceptFor(socket: Duplex, url: URL): void {
    this.#tunnel(socket, url, '').catch(() => socket.destroy());
  }

  close(): void {
    this.#upstream.close();
  }

  #serve(socket: Duplex, origin: URL): void {
    this.#origins.set(socket, origin);
    this.#http.emit('connection', socket);
  }

  async #onRequest(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const gone = new AbortController();
    response.on('close', () => response.writableFinished || gone.abort());
    try {
      const target = request.url ?? '';
      const url = parseWebUrl(
        target.startsWith('/') ? this.#origins.get(request.socket)?.origin + target : target,
      );
      if (!url || url.username || url.password) throw new Refusal('that is not a plain web address');
      await this.#route({ url, request, response, upstream: this.#upstream, signal: gone.signal });
    } catch (error) {
      if (response.headersSent) return void response.destroy();
      const { status, reason, body } = this.#explain(error);
      response.writeHead(status, reason, { 'content-type': 'application/json' }).end(body);
    }
  }

  async #route(exchange: Exchange): Promise<void> {
    const { url, request, response } = exchange;
    const { registries, model } = this.#routes;
    if (url.origin === GATEWAY.origin) return callModel(exchange, model);

    const registry = registryFor(registries, url);
    if (registry && isDownload(request)) return download(exchange, registries);
    if (registry) throw new Refusal(`${url.host} is a package registry, and open for downloads only`);
    this.#requireAllowed(url);
    return passBack(await sendOn(exchange, url, endToEndHeaders(request.headers)), response);
  }

  async #onConnect(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    socket.on('error', () => socket.destroy()).unshift(head);
    try {
      const url = parseAuthority(request.url ?? '');
      if (!url) throw new Refusal('that is not a host and port');
      await this.#tunnel(socket, url, 'HTTP/1.1 200 Connection Established\r\n\r\n');
    } catch (error) {
      const { status, reason, body } = this.#explain(error);
      socket
        .resume()
        .end(`HTTP/1.1 ${status} ${reason}\r\ncontent-length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
    }
  }

  /** A tunnel to a registry or to the gateway itself ends here, so that each request in it is judged. */
  async #tunnel(socket: Duplex, url: URL, greeting: string): Promise<void> {
    const judged = [GATEWAY, ...this.#routes.registries.map((registry) => registry.url)];
    const origin = judged.find((candidate) => sameEndpoint(candidate, url));
    if (origin) {
      socket.write(greeting);
      return this.#serve(
        origin.protocol === 'https:' ? await intercept(socket, bareHost(url)) : socket,
        origin,
      );
    }

    this.#requireAllowed(url);
    const gone = new AbortController();
    socket.on('close', () => gone.abort());
    const remote = await this.#upstream.connect(url, gone.signal);
    socket.write(greeting);
    pipeline(socket, remote, socket, () => remote.destroy());
  }

  #requireAllowed(url: URL): void {
    if (this.#routes.allowed.some((entry) => covers(entry, url))) return;
    throw new Refusal(`${url.host} is not under network.allow in runner.yaml`, url);
  }

  #isNamedByOwner(url: URL): boolean {
    const { registries, allowed, model } = this.#routes;
    return (
      allowed.some((entry) => !entry.wildcard && covers(entry, url)) ||
      registries.some((registry) => sameEndpoint(registry.url, url)) ||
      (model !== undefined && sameEndpoint(new URL(model.upstream), url))
    );
  }

  /** Notes a refusal, and words the answer. npm prints the `error` of a JSON body. */
  #explain(error: unknown): { status: number; reason: string; body: string } {
    const body = (text: string) => JSON.stringify({ error: text });
    if (error instanceof Refusal) {
      const { host, message } = error;
      if (host && this.refused.size < MAX_REFUSED_HOSTS) this.refused.add(host.slice(0, MAX_HOST_CHARS));
      return { status: 403, reason: 'Refused by Sluice', body: body(`Sluice refused this: ${message}.`) };
    }
    // Other messages can hold the address of the runner's proxy, with its password.
    const { code, message } = error as NodeJS.ErrnoException;
    return {
      status: 502,
      reason: 'Bad Gateway',
      body: body(`Sluice could not reach the host: ${code ?? message}.`),
    };
  }
}
