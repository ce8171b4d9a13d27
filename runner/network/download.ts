import type { IncomingMessage } from 'node:http';
import { answerTo, type Exchange, endToEndHeaders, exceptCookies, passBack } from './exchange.ts';
import { type Registry, registryFor } from './registries.ts';
import { parseWebUrl } from './urls.ts';

const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];
/** No other header goes out, so the sandbox can neither sign in as somebody else nor override the method. */
const DOWNLOAD_HEADER = /^(accept(-encoding)?|user-agent|cache-control|range|if-.*)$/;

export function isDownload({ method }: IncomingMessage): boolean {
  return method === 'GET' || method === 'HEAD';
}

/**
 * Fetches from a registry with the owner's token. A redirect that leaves the registries is followed here,
 * without the token, so that the sandbox gets the file from a CDN and no way to the CDN itself.
 */
export async function download(exchange: Exchange, registries: Registry[]): Promise<void> {
  const { request, response, upstream, signal } = exchange;
  const asked = endToEndHeaders(request.headers, (name) => DOWNLOAD_HEADER.test(name));
  let { url } = exchange;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const authorization = registryFor(registries, url)?.authorization;
    const headers = { ...asked, ...(authorization && { authorization }) };
    const answer = await answerTo(upstream.request(url, { method: request.method, headers, signal }).end());
    const next =
      REDIRECTS.includes(answer.statusCode ?? 0) && parseWebUrl(answer.headers.location ?? '', url);
    if (!next || registryFor(registries, next)) return passBack(answer, response, exceptCookies);
    answer.resume();
    url = next;
  }
  throw new Error('it redirects too often');
}
