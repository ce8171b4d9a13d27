import { lookup } from 'node:dns';
import { once } from 'node:events';
import http, { type ClientRequest, type IncomingMessage, type RequestOptions } from 'node:http';
import https from 'node:https';
import { connect, isIP, type LookupFunction } from 'node:net';
import type { Duplex } from 'node:stream';
import { getProxyForUrl } from 'proxy-from-env';
import { mayConnect } from './addresses.ts';
import { Refusal } from './refusal.ts';
import { authorizationIn, bareHost, LOOPBACK_NAMES, portOf } from './urls.ts';

/** One gateway's connections to the outside. All of them obey the address rule and the runner's own proxy. */
export class Upstream {
  readonly #isNamed: (url: URL) => boolean;
  readonly #agents = new Map<string, http.Agent>();

  constructor(isNamedByOwner: (url: URL) => boolean) {
    this.#isNamed = isNamedByOwner;
  }

  request(url: URL, options: Pick<RequestOptions, 'method' | 'headers' | 'signal'>): ClientRequest {
    return clientFor(url).request(url, { ...options, lookup: this.#guard(url), agent: this.#agentFor(url) });
  }

  async connect(url: URL, signal: AbortSignal): Promise<Duplex> {
    const lookup = this.#guard(url);
    const proxy = proxyFor(url);
    if (proxy) return connectThrough(new URL(proxy), url, signal);
    const socket = connect({ host: bareHost(url), port: portOf(url), lookup, signal, noDelay: true });
    await once(socket, 'connect');
    return socket;
  }

  close(): void {
    for (const agent of this.#agents.values()) agent.destroy();
  }

  #agentFor(url: URL): http.Agent {
    const proxy = proxyFor(url);
    const key = `${url.protocol}${proxy}`;
    const proxyEnv = proxy ? { HTTP_PROXY: proxy, HTTPS_PROXY: proxy } : undefined;
    const agent = this.#agents.get(key) ?? new (clientFor(url).Agent)({ keepAlive: true, proxyEnv });
    this.#agents.set(key, agent);
    return agent;
  }

  /** The rule is applied within the socket's own lookup, so a name cannot change between check and use. */
  #guard(url: URL): LookupFunction {
    const named = this.#isNamed(url);
    const refusal = () =>
      new Refusal(`${url.host} is a private address, and the runner's owner did not name it`, url);
    // Sockets look no address up.
    if (isIP(bareHost(url)) && !mayConnect([bareHost(url)], named)) throw refusal();
    return (hostname, options, done) =>
      lookup(hostname, options, (error, found, family) => {
        if (error) return done(error, found, family);
        const addresses = typeof found === 'string' ? [found] : found.map(({ address }) => address);
        done(mayConnect(addresses, named) ? null : refusal(), found, family);
      });
  }
}

function clientFor(url: URL): typeof http | typeof https {
  return url.protocol === 'https:' ? https : http;
}

/** Empty where there is none. To a proxy, loopback would mean its own machine. */
function proxyFor(url: URL): string {
  return [...LOOPBACK_NAMES, '[::1]'].includes(url.hostname) ? '' : getProxyForUrl(url.href);
}

async function connectThrough(proxy: URL, url: URL, signal: AbortSignal): Promise<Duplex> {
  const authority = `${url.hostname}:${portOf(url)}`;
  const authorization = authorizationIn(proxy);
  const request = clientFor(proxy).request(proxy.origin, {
    method: 'CONNECT',
    path: authority,
    headers: { host: authority, ...(authorization && { 'proxy-authorization': authorization }) },
    servername: isIP(bareHost(proxy)) ? '' : proxy.hostname,
    agent: false,
    signal,
  });
  const [response, socket, head] = (await once(request.end(), 'connect')) as [
    IncomingMessage,
    Duplex,
    Buffer,
  ];
  if (response.statusCode !== 200) {
    socket.destroy();
    throw new Error(`the runner's proxy answered ${response.statusCode}`);
  }
  socket.unshift(head);
  return socket;
}
