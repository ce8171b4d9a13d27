import { createRoute } from '@hono/zod-openapi';
import * as z from 'zod';
import { Person } from '../../core/protocol/api.ts';
import { Passkey } from '../../core/protocol/people.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { audit } from '../audit.ts';
import { needs } from '../auth/caller.ts';
import { anyone } from '../auth/guard.ts';
import { deviceName, signBrowserIn } from '../auth/sessions.ts';
import { throttle, throttleFailures } from '../auth/throttle.ts';
import { registrationOptions, signInOptions, verifyRegistration, verifySignIn } from '../auth/webauthn.ts';
import { database } from '../db/database.ts';
import { deletePasskey, listPasskeys, savePasskey } from '../db/passkeys.ts';
import { gives, Nothing, ofId, router, takes } from '../route.ts';

/** WebAuthn's own JSON. The library checks the rest. */
const Credential = z.looseObject({ id: z.base64url().max(1400) });
const Options = z.object({ challenge: z.string() });

export const passkeyRoutes = router();

passkeyRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/passkeys',
    middleware: needs('account'),
    responses: gives(z.array(Passkey), "The caller's passkeys"),
  }),
  async (c) => c.json(await listPasskeys(database(c.env), c.var.caller.person.id), 200),
);

passkeyRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/passkeys/options',
    middleware: needs('account'),
    responses: gives(Options, 'What to make a passkey with'),
  }),
  async (c) => c.json(await registrationOptions(c), 200),
);

passkeyRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/passkeys',
    middleware: needs('account'),
    request: takes(Credential),
    responses: gives(Passkey, 'The new passkey'),
  }),
  async (c) => {
    const passkey = {
      ...(await verifyRegistration(c, c.req.valid('json'))),
      personId: c.var.caller.person.id,
      label: deviceName(c),
      createdAt: Date.now(),
      lastUsedAt: null,
    };
    if (!(await savePasskey(database(c.env), passkey))) fail('passkey.exists');
    await audit(c, 'passkey.added', passkey.label);
    return c.json(Passkey.parse(passkey), 200);
  },
);

passkeyRoutes.openapi(
  createRoute({
    method: 'delete',
    path: '/passkeys/{id}',
    middleware: needs('account'),
    request: ofId,
    responses: gives(Nothing, 'It no longer signs anyone in'),
  }),
  async (c) => {
    const deleted = await deletePasskey(database(c.env), c.var.caller.person.id, c.req.valid('param').id);
    await audit(c, 'passkey.removed', deleted?.label ?? fail('passkey.not_found'));
    return c.json({}, 200);
  },
);

passkeyRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/sign-in/passkey/options',
    middleware: anyone,
    responses: gives(Options, 'What a passkey must sign'),
  }),
  async (c) => {
    await throttle(c, 'passkey prompts');
    return c.json(await signInOptions(c), 200);
  },
);

passkeyRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/sign-in/passkey',
    middleware: anyone,
    request: takes(Credential),
    responses: gives(Person, 'Who is now signed in'),
  }),
  async (c) => {
    const person = await throttleFailures(c, 'failed sign-ins', () => verifySignIn(c, c.req.valid('json')));
    await signBrowserIn(c, person, 'a passkey');
    return c.json(person, 200);
  },
);
