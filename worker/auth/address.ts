import type { ApiContext } from '../route.ts';

/** Cloudflare sets this header, and so does the embedded service's front door. Neither passes on a sender's own. */
export function addressOf(c: ApiContext): string {
  return c.req.header('cf-connecting-ip') ?? 'unknown';
}

/** An IPv6 sender has a whole /64 to pick addresses from, so that counts as one. */
export function networkOf(address: string): string {
  if (!address.includes(':') || address.includes('.')) return address;
  const [head = [], tail = []] = address.split('::').map((part) => part.split(':').filter(Boolean));
  const groups = [...head, ...Array.from({ length: 8 - head.length - tail.length }, () => '0'), ...tail];
  return groups
    .slice(0, 4)
    .map((group) => Number.parseInt(group, 16).toString(16))
    .join(':');
}
