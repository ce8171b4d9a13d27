import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import { LIFETIME_MS } from '../db/tokens.ts';
import type { ApiContext } from '../route.ts';

/** Browsers share cookies between ports, so two services on one machine need two names. */
function cookieOf(c: ApiContext): { name: string; secure: boolean } {
  const { protocol, port } = new URL(c.var.origin);
  const secure = protocol === 'https:';
  return { name: `${secure ? '__Host-' : ''}sluice${port}`, secure };
}

export function readSession(c: ApiContext): string | undefined {
  return getCookie(c, cookieOf(c).name);
}

export function startSession(c: ApiContext, secret: string): void {
  const { name, secure } = cookieOf(c);
  setCookie(c, name, secret, {
    secure,
    httpOnly: true,
    sameSite: 'Strict',
    maxAge: LIFETIME_MS.browser / 1000,
  });
}

export function endSession(c: ApiContext): void {
  const { name, secure } = cookieOf(c);
  deleteCookie(c, name, { secure });
}
