import { createRoute } from '@hono/zod-openapi';
import { LOCAL_RUNNER } from '../../core/protocol/constants.ts';
import { OwnerAccess, SetUp } from '../../core/protocol/people.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { FIRST_OWNER } from '../../core/protocol/roles.ts';
import { runnerObject, workspaceObject } from '../../durable-objects/stubs.ts';
import { audit } from '../audit.ts';
import { bearerOf } from '../auth/caller.ts';
import { guard } from '../auth/guard.ts';
import { signInLink } from '../auth/sessions.ts';
import { database } from '../db/database.ts';
import { saveFirstOwner } from '../db/people.ts';
import { saveRunner } from '../db/runners.ts';
import { issueToken } from '../db/tokens.ts';
import type { Env } from '../env.ts';
import { hashSecret } from '../ids.ts';
import { gives, router, takes } from '../route.ts';

// Ownership comes from holding the set-up key, and never from arriving first.
const holdsSetUpKey = guard(async (c) => {
  const key = bearerOf(c);
  if (!key || (await hashSecret(key)) !== c.env.SETUP_KEY_HASH) fail('auth.required');
});

/** Each start replaces both tokens. */
async function pairThisMachine(env: Env, machine: string): Promise<OwnerAccess> {
  // Waking an object migrates it, so data from a newer version stops the start, where a person sees why.
  await Promise.all([runnerObject(env, LOCAL_RUNNER).presence(), workspaceObject(env).runnersChanged()]);
  const db = database(env);
  await saveRunner(db, { id: LOCAL_RUNNER, name: machine, personId: FIRST_OWNER });
  const shared = { label: machine, personId: FIRST_OWNER };
  const cli = await issueToken(db, { ...shared, id: 'local-cli', kind: 'cli' });
  const runner = await issueToken(db, {
    ...shared,
    id: 'local-runner',
    kind: 'runner',
    runnerId: LOCAL_RUNNER,
  });
  return { cli: cli.secret, runner: runner.secret };
}

export const setUpRoutes = router();

// The first call makes the owner. A later one is their way back in.
setUpRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/setup',
    hide: true,
    middleware: holdsSetUpKey,
    request: takes(SetUp),
    responses: gives(OwnerAccess, "New credentials for the owner's machine"),
  }),
  async (c) => {
    const { owner, machine, embedded } = c.req.valid('json');
    const db = database(c.env);
    const name = await saveFirstOwner(db, owner);
    if (embedded) return c.json(await pairThisMachine(c.env, machine), 200);

    const cli = await issueToken(db, { kind: 'cli', label: machine, personId: FIRST_OWNER });
    await audit(c, 'owner.set_up', machine, { id: FIRST_OWNER, name });
    return c.json({ cli: cli.secret, link: await signInLink(c, FIRST_OWNER) }, 200);
  },
);
