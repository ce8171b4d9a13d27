import type { ApiContext } from '../route.ts';

/** Cloudflare sets this header, and so does the embedded service's front door. Neither passes on a sender's own. */
export function addressOf(c: ApiContext): string {
  return c.req.header('cf-connecting-ip') ?? 'unknown';
}
