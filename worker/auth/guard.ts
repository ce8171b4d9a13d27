import type { MiddlewareHandler } from 'hono';
import { matchedRoutes } from 'hono/route';
import { fail } from '../../core/protocol/reasons.ts';
import type { Api } from '../env.ts';
import type { ApiContext } from '../route.ts';

export type Guard = MiddlewareHandler<Api>;

const guards = new WeakSet<object>();

/** A route's first middleware. `check` throws to refuse the request. */
export function guard(check: (c: ApiContext) => void | Promise<void>): Guard {
  const middleware: Guard = async (c, next) => {
    await check(c);
    await next();
  };
  guards.add(middleware);
  return middleware;
}

/** For a route that grants nothing, or whose body is the credential. */
export const anyone = guard(() => {});

/** A route that does not say whom it is for is for nobody. */
export const refuseUnguarded: Guard = (c, next) => {
  const route = matchedRoutes(c).find(({ method }) => method !== 'ALL');
  return route && guards.has(route.handler) ? next() : fail('route.not_found', c.req.path);
};
