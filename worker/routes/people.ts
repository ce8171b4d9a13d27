import { createRoute } from '@hono/zod-openapi';
import * as z from 'zod';
import { AuditPage, RoleChange, Teammate } from '../../core/protocol/people.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { FIRST_OWNER } from '../../core/protocol/roles.ts';
import { audit } from '../audit.ts';
import { needs } from '../auth/caller.ts';
import { publicOrigin } from '../auth/public-origin.ts';
import { revokeEverything } from '../auth/revoke.ts';
import { signInLink } from '../auth/sessions.ts';
import { listEntries } from '../db/audit.ts';
import { database } from '../db/database.ts';
import { listPeople, updatePerson } from '../db/people.ts';
import { DAY_MS } from '../db/tokens.ts';
import { type ApiContext, gives, Link, Nothing, ofId, router, takes } from '../route.ts';

const AuditQuery = z.object({
  before: z.coerce.number().int().positive().optional(),
  person: z.string().max(100).optional(),
  limit: z.coerce.number().int().min(1).max(200).default(50),
});

/** The person that the path names, if an owner may change them. */
async function subjectOf(c: ApiContext): Promise<Teammate> {
  const id = c.req.param('id');
  if (id === FIRST_OWNER) fail('person.first_owner');
  return (
    (await listPeople(database(c.env))).find((person) => person.id === id) ?? fail('person.not_found', id)
  );
}

export const peopleRoutes = router();

peopleRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/people',
    middleware: needs('read'),
    responses: gives(z.array(Teammate), 'Everyone'),
  }),
  async (c) => c.json(await listPeople(database(c.env)), 200),
);

peopleRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/people/{id}/role',
    middleware: needs('admin'),
    request: { ...ofId, ...takes(RoleChange) },
    responses: gives(Teammate, 'The person, whose every token now has this role'),
  }),
  async (c) => {
    const [person, { role }] = [await subjectOf(c), c.req.valid('json')];
    await updatePerson(database(c.env), person.id, { role });
    await audit(c, 'person.role_changed', `${person.name} from ${person.role} to ${role}`);
    return c.json({ ...person, role }, 200);
  },
);

// Their runners go too. Otherwise an owner could use this link to get at machines that were never shared.
peopleRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/people/{id}/reset',
    middleware: needs('admin'),
    request: ofId,
    responses: gives(Link, 'All their credentials are revoked, and this link lets them back in'),
  }),
  async (c) => {
    const { id, name } = await subjectOf(c);
    await revokeEverything(c.env, id, { andPerson: false });
    await audit(c, 'person.reset', name);
    return c.json({ url: await signInLink(c, id, { origin: publicOrigin(c), lifetimeMs: DAY_MS }) }, 200);
  },
);

peopleRoutes.openapi(
  createRoute({
    method: 'delete',
    path: '/people/{id}',
    middleware: needs('admin'),
    request: ofId,
    responses: gives(Nothing, 'They are gone, with all their credentials'),
  }),
  async (c) => {
    const { id, name } = await subjectOf(c);
    await revokeEverything(c.env, id, { andPerson: true });
    await audit(c, 'person.removed', name);
    return c.json({}, 200);
  },
);

peopleRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/audit',
    middleware: needs('audit'),
    request: { query: AuditQuery },
    responses: gives(AuditPage, 'A page of the log, newest first'),
  }),
  async (c) => c.json(await listEntries(database(c.env), c.req.valid('query')), 200),
);
