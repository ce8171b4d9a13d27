import { createRoute } from '@hono/zod-openapi';
import * as z from 'zod';
import { Pairing, Runner } from '../../core/protocol/api.ts';
import { Name } from '../../core/protocol/people.ts';
import { workspaceObject } from '../../durable-objects/stubs.ts';
import { audit } from '../audit.ts';
import { needs } from '../auth/caller.ts';
import { anyone } from '../auth/guard.ts';
import { throttle, throttleFailures } from '../auth/throttle.ts';
import { database } from '../db/database.ts';
import { confirmPairing, findPairing, startPairing } from '../db/pairings.ts';
import { gives, router, takes } from '../route.ts';

const ofCode = { params: z.object({ code: z.string() }) };

/** A runner and a command line get their tokens in the same way. A code for one never confirms the other. */
const KINDS = [
  { kind: 'runner', path: '/pairings', permission: 'runners', action: 'runner.paired' },
  { kind: 'cli', path: '/logins', permission: 'account', action: 'cli.logged_in' },
] as const;

export const pairingRoutes = router();

for (const { kind, path, permission, action } of KINDS) {
  // This grants nothing. The machine's secret is worthless until a signed-in person confirms the code.
  pairingRoutes.openapi(
    createRoute({
      method: 'post',
      path,
      middleware: anyone,
      request: takes(z.strictObject({ name: Name, hash: z.hash('sha256') })),
      responses: gives(Pairing, 'The code to confirm'),
    }),
    async (c) => {
      await throttle(c, 'requests to pair');
      return c.json(await startPairing(database(c.env), { ...c.req.valid('json'), kind }), 200);
    },
  );

  pairingRoutes.openapi(
    createRoute({
      method: 'get',
      path: `${path}/{code}`,
      middleware: needs(permission),
      request: ofCode,
      responses: gives(Pairing, 'The machine that shows this code'),
    }),
    async (c) => {
      const find = () => findPairing(database(c.env), kind, c.req.valid('param').code);
      return c.json(Pairing.parse(await throttleFailures(c, 'wrong codes', find)), 200);
    },
  );

  pairingRoutes.openapi(
    createRoute({
      method: 'post',
      path: `${path}/{code}/confirm`,
      middleware: needs(permission),
      request: ofCode,
      responses: gives(Runner.pick({ id: true, name: true }), 'The machine, which now belongs to the caller'),
    }),
    async (c) => {
      const confirm = () =>
        confirmPairing(database(c.env), kind, c.req.valid('param').code, c.var.caller.person.id);
      const machine = await throttleFailures(c, 'wrong codes', confirm);
      await audit(c, action, machine.name);
      if (kind === 'runner') await workspaceObject(c.env).runnersChanged();
      return c.json(machine, 200);
    },
  );
}
