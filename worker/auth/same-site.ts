import { createMiddleware } from 'hono/factory';
import { fail } from '../../core/protocol/reasons.ts';
import type { Api } from '../env.ts';

/** Refuses other sites' pages, and names that were pointed at this machine to get round the browser's rules. */
export const sameSite = createMiddleware<Api>((c, next) => {
  const url = new URL(c.req.url);
  // A tunnel ends TLS before the request gets here, so the scheme comes from the list.
  const origin = (c.env.ORIGINS ?? url.origin)
    .split(',')
    .find((allowed) => new URL(allowed).host === url.host);
  if (!origin) fail('auth.forbidden', 'it names another host');

  const sender = c.req.header('origin');
  if (sender !== undefined && sender !== origin) fail('auth.forbidden', 'it comes from another site');

  c.set('origin', origin);
  return next();
});
