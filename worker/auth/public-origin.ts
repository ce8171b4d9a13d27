import { isLoopback } from '../../core/protocol/site.ts';
import type { ApiContext } from '../route.ts';

/** Behind a tunnel, a link is for others even when it is made on loopback. */
export function publicOrigin(c: ApiContext): string {
  return c.env.ORIGINS?.split(',').find((origin) => !isLoopback(new URL(origin))) ?? c.var.origin;
}
