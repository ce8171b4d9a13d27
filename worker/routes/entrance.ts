import { createRoute } from '@hono/zod-openapi';
import { Person } from '../../core/protocol/api.ts';
import { Secret } from '../../core/protocol/people.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { anyone } from '../auth/guard.ts';
import { heldSession, signBrowserIn } from '../auth/sessions.ts';
import { throttleFailures } from '../auth/throttle.ts';
import { database } from '../db/database.ts';
import { deleteToken, findCaller } from '../db/tokens.ts';
import { type ApiContext, gives, router, takes } from '../route.ts';

/** The kinds of token that sign a browser in, once. */
const MEANS: Partial<Record<string, string>> = { link: 'a link', recovery: 'a recovery code' };

async function spend(c: ApiContext, secret: string): Promise<{ person: Person; means: string }> {
  const db = database(c.env);
  const [found, session] = await Promise.all([findCaller(db, secret), heldSession(c)]);
  const means = found && MEANS[found.token.kind];
  if (!means) fail('auth.link_used');
  // Otherwise one click on someone's link would have a person pair their machine to that someone's account.
  if (session && session.person.id !== found.person.id) fail('auth.other_person', session.person.name);
  if (!(await deleteToken(db, found.person.id, found.token.id))) fail('auth.link_used');
  return { person: found.person, means };
}

export const entranceRoutes = router();

entranceRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/sign-in',
    middleware: anyone,
    request: takes(Secret),
    responses: gives(Person, 'Who is now signed in'),
  }),
  async (c) => {
    const { person, means } = await throttleFailures(c, 'failed sign-ins', () =>
      spend(c, c.req.valid('json').token),
    );
    await signBrowserIn(c, person, means);
    return c.json(person, 200);
  },
);
