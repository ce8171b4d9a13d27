import { unescape as percentDecode } from 'node:querystring';

/** The names by which a program means its own machine, and for which it uses no proxy. */
export const LOOPBACK_NAMES = ['localhost', '127.0.0.1'];

export function portOf(url: URL): number {
  return Number(url.port || (url.protocol === 'https:' ? 443 : 80));
}

/** The host as sockets and certificates take it, which for IPv6 is without brackets. */
export function bareHost(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, '');
}

export function sameEndpoint(one: URL, other: URL): boolean {
  return one.hostname === other.hostname && portOf(one) === portOf(other);
}

export function parseWebUrl(text: string, base?: URL): URL | null {
  const url = URL.parse(text, base?.href);
  return url && ['http:', 'https:'].includes(url.protocol) ? url : null;
}

/** The `host:port` of a CONNECT request, as the origin that it most likely stands for. */
export function parseAuthority(authority: string): URL | null {
  if (!/^[^/?#@\\]+:\d+$/.test(authority)) return null;
  return URL.parse(`${authority.endsWith(':80') ? 'http' : 'https'}://${authority}`);
}

/** Whether a parsed path stays where it seems to be, however a server goes on to decode it. */
export function isPlainPath(path: string): boolean {
  const decoded = path.replace(/%(2e|2f|3b)/gi, (code) => decodeURIComponent(code));
  return !/%(25|5c|[01].)|\/\/|\/\.\.?(\/|;|$)/i.test(decoded);
}

export function basicAuthorization(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;
}

/** The header for the `user:password@` of a URL. */
export function authorizationIn({ username, password }: URL): string | undefined {
  return username || password
    ? basicAuthorization(percentDecode(username), percentDecode(password))
    : undefined;
}
