import { createRoute } from '@hono/zod-openapi';
import * as z from 'zod';
import { Person } from '../../core/protocol/api.ts';
import { Invitation, NewInvitation, Secret } from '../../core/protocol/people.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { audit } from '../audit.ts';
import { needs } from '../auth/caller.ts';
import { anyone } from '../auth/guard.ts';
import { publicOrigin } from '../auth/public-origin.ts';
import { signBrowserIn } from '../auth/sessions.ts';
import { throttleFailures } from '../auth/throttle.ts';
import { database } from '../db/database.ts';
import {
  acceptInvitation,
  createInvitation,
  deleteInvitation,
  findInvitation,
  listInvitations,
} from '../db/invitations.ts';
import { gives, Nothing, ofId, router, takes } from '../route.ts';

export const invitationRoutes = router();

invitationRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/invitations',
    middleware: needs('admin'),
    responses: gives(z.array(Invitation), 'The open invitations'),
  }),
  async (c) => c.json(await listInvitations(database(c.env)), 200),
);

invitationRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/invitations',
    middleware: needs('admin'),
    request: takes(NewInvitation),
    responses: gives(Invitation.extend({ url: z.string() }), 'The invitation, with its link'),
  }),
  async (c) => {
    const { secret, ...invitation } = await createInvitation(
      database(c.env),
      c.req.valid('json'),
      c.var.caller.person,
    );
    await audit(c, 'invitation.created', `${invitation.name} as ${invitation.role}`);
    return c.json({ ...invitation, url: `${publicOrigin(c)}/join#${secret}` }, 200);
  },
);

invitationRoutes.openapi(
  createRoute({
    method: 'delete',
    path: '/invitations/{id}',
    middleware: needs('admin'),
    request: ofId,
    responses: gives(Nothing, 'Its link no longer works'),
  }),
  async (c) => {
    const { id } = c.req.valid('param');
    const { name } = (await deleteInvitation(database(c.env), id)) ?? fail('invitation.not_found', id);
    await audit(c, 'invitation.revoked', name);
    return c.json({}, 200);
  },
);

invitationRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/join/preview',
    middleware: anyone,
    request: takes(Secret),
    responses: gives(Invitation, 'What the link offers'),
  }),
  async (c) =>
    c.json(
      await throttleFailures(c, 'failed sign-ins', () =>
        findInvitation(database(c.env), c.req.valid('json').token),
      ),
      200,
    ),
);

invitationRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/join',
    middleware: anyone,
    request: takes(Secret),
    responses: gives(Person, 'Who has joined, and is now signed in'),
  }),
  async (c) => {
    const { role, ...person } = await throttleFailures(c, 'failed sign-ins', () =>
      acceptInvitation(database(c.env), c.req.valid('json').token),
    );
    await audit(c, 'person.joined', role, person);
    await signBrowserIn(c, person, 'an invitation');
    return c.json(person, 200);
  },
);
