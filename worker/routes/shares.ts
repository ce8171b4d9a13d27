import { createRoute } from '@hono/zod-openapi';
import * as z from 'zod';
import { fail } from '../../core/protocol/reasons.ts';
import { NewShare, Share } from '../../core/protocol/shares.ts';
import { taskObject } from '../../durable-objects/stubs.ts';
import { audit } from '../audit.ts';
import { needs } from '../auth/caller.ts';
import { publicOrigin } from '../auth/public-origin.ts';
import { database } from '../db/database.ts';
import { listShares, saveShare } from '../db/shares.ts';
import { hashSecret, idFromKey, randomId, randomSecret } from '../ids.ts';
import { revokeShares } from '../revoke-shares.ts';
import { type ApiContext, gives, idempotencyKey, mayTake, router } from '../route.ts';
import { seal, unseal } from '../seal.ts';
import { ofTask, taskIdOf } from './task-command.ts';

const PURPOSE = 'a share link';
const MAX_LINKS = 20;

async function existingTask(c: ApiContext): Promise<string> {
  const id = taskIdOf(c);
  return (await taskObject(c.env, id).summary()) ? id : fail('task.not_found', id);
}

async function linksOf(c: ApiContext, taskId: string): Promise<Share[]> {
  const rows = await listShares(database(c.env), taskId);
  return Promise.all(
    rows.map(async ({ id, by, diff, transcript, expiresAt, sealed }) => {
      const url = `${publicOrigin(c)}/shared/${await unseal(c.env, PURPOSE, sealed)}`;
      return { id, url, by, diff, transcript, expiresAt };
    }),
  );
}

export const shareRoutes = router();

shareRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/tasks/{id}/shares',
    middleware: needs('share'),
    request: ofTask,
    responses: gives(z.array(Share), 'The links that still work'),
  }),
  async (c) => c.json(await linksOf(c, await existingTask(c)), 200),
);

shareRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/tasks/{id}/shares',
    middleware: needs('share'),
    request: { ...ofTask, ...mayTake(NewShare) },
    responses: gives(Share, 'The new link'),
  }),
  async (c) => {
    const { seconds, ...scope } = NewShare.parse(c.req.valid('json'));
    const [db, taskId, key] = [database(c.env), await existingTask(c), idempotencyKey(c)];
    const id = key ? await idFromKey(`share ${taskId} ${key}`) : randomId();
    const earlier = await listShares(db, taskId);

    if (!earlier.some((share) => share.id === id)) {
      if (earlier.length >= MAX_LINKS) fail('share.too_many', String(MAX_LINKS));
      const secret = randomSecret();
      await saveShare(db, {
        ...scope,
        id,
        taskId,
        personId: c.var.caller.person.id,
        hash: await hashSecret(secret),
        sealed: await seal(c.env, PURPOSE, secret),
        expiresAt: Date.now() + seconds * 1000,
      });
      await audit(c, 'share.created', taskId);
    }
    return c.json((await linksOf(c, taskId)).find((share) => share.id === id) ?? fail('share.gone'), 200);
  },
);

shareRoutes.openapi(
  createRoute({
    method: 'delete',
    path: '/tasks/{id}/shares',
    middleware: needs('share'),
    request: { ...ofTask, query: z.object({ link: z.string().optional() }) },
    responses: gives(z.object({ revoked: z.number() }), 'How many links ended: the one named, or all'),
  }),
  async (c) => {
    const taskId = await existingTask(c);
    const revoked = await revokeShares(c.env, { taskId, id: c.req.valid('query').link });
    if (revoked > 0) await audit(c, 'share.revoked', taskId);
    return c.json({ revoked }, 200);
  },
);
