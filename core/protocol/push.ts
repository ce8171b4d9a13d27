import * as z from 'zod';

const PRIVATE_NAME =
  /(^|\.)(localhost|localdomain|local|internal|intranet|private|corp|home|lan|arpa|onion|test|invalid|example)$/;

/**
 * The control plane posts to whatever a browser names, so that must not lie on anyone's own network.
 * Push services go by a public name and the usual port. `URL` spells every form of an IP address in digits or brackets.
 */
export function isPublicHttps(address: string): boolean {
  if (!URL.canParse(address)) return false;
  const { protocol, hostname, port, username, password } = new URL(address);
  const name = hostname.replace(/\.$/, '');
  const isPlain = protocol === 'https:' && !port && !username && !password;
  return isPlain && /^([a-z0-9_-]+\.)+[a-z][a-z0-9-]+$/.test(name) && !PRIVATE_NAME.test(name);
}

/** `review` is about other people's tasks, and the rest about one's own. */
export const Topic = z.enum(['waiting', 'review', 'failed', 'done']);
export type Topic = z.infer<typeof Topic>;

/** As a browser gives it. */
export const Subscription = z.object({
  endpoint: z.string().max(2000).refine(isPublicHttps, 'expected a public HTTPS address'),
  keys: z.object({
    p256dh: z.string().regex(/^B[\w-]{86}=?$/, 'expected a P-256 public key'),
    auth: z.string().regex(/^[\w-]{22}(==)?$/, 'expected 16 bytes'),
  }),
});
export type Subscription = z.infer<typeof Subscription>;

/** Without `topics`, a device keeps those that it has, and a new one gets all. */
export const Subscribe = Subscription.extend({ topics: z.array(Topic).max(Topic.options.length).optional() });

export const PushSettings = z.object({
  /** What the browser subscribes with. */
  publicKey: z.string(),
  subscribed: z.object({ endpoint: z.string(), topics: z.array(Topic) }).nullable(),
});
export type PushSettings = z.infer<typeof PushSettings>;

/** What a push carries. A later one with the same `path` takes its place. */
export type Notice = { title: string; body: string; path: string };

/** What a page says on the inbox's socket: when it opens, when that changes, and on each summary. */
export type Visibility = 'visible' | 'hidden';
