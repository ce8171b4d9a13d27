import type { TranscriptPage } from '../../core/protocol/api.ts';
import { scopeOfPreview } from '../../core/protocol/preview.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { type Result, unwrap } from '../../core/protocol/result.ts';
import type { Scope, SharedTask } from '../../core/protocol/shares.ts';
import type { Matches } from '../../core/protocol/transcript.ts';
import { taskObject } from '../../durable-objects/stubs.ts';
import { admitPerson, demand } from '../auth/caller.ts';
import { guard } from '../auth/guard.ts';
import { database } from '../db/database.ts';
import { findShare } from '../db/shares.ts';
import type { Sight } from '../env.ts';
import { type ApiContext, router } from '../route.ts';
import { openTaskSocket } from '../socket.ts';
import { taskIdOf } from './task-command.ts';
import { queryOf, Range, Search } from './transcript-query.ts';

async function byLink(c: ApiContext): Promise<Sight> {
  const share = (await findShare(database(c.env), String(c.req.param('secret')))) ?? fail('share.gone');
  const { id, taskId, diff, transcript, expiresAt } = share;
  return { taskId, token: id, pass: { diff, transcript, expiresAt } };
}

async function asPreview(c: ApiContext): Promise<Sight> {
  await admitPerson(c);
  demand(c.var.caller, 'share');
  const pass = scopeOfPreview(String(c.req.param('parts')));
  return { taskId: taskIdOf(c), token: c.var.caller.token.id, pass };
}

/** To a link's holder, a task that was deleted is a link that has ended. */
function shown<T>(result: Result<T>): T {
  return !result.ok && result.failure.code === 'task.not_found' ? fail('share.gone') : unwrap(result);
}

/** What a link gives. Its preview is the same routes behind another guard, so the two cannot differ. */
export const sharedRoutes = router();

for (const [path, admit] of [
  ['/shared/:secret', byLink],
  ['/tasks/:id/preview/:parts', asPreview],
] as const) {
  const sees = (part?: keyof Scope) =>
    guard(async (c) => {
      const sight = await admit(c);
      if (part && !sight.pass[part]) fail('share.left_out', part);
      c.set('sight', sight);
      c.header('x-robots-tag', 'noindex');
    });
  const task = (c: ApiContext) => taskObject(c.env, c.var.sight.taskId);

  sharedRoutes.get(path, sees(), async (c) =>
    c.json(shown<SharedTask>(await task(c).shared(c.var.sight.pass))),
  );
  sharedRoutes.get(`${path}/diff`, sees('diff'), async (c) =>
    c.text(shown<string>(await task(c).sharedDiff())),
  );
  sharedRoutes.get(`${path}/transcript`, sees('transcript'), async (c) =>
    c.json(shown<TranscriptPage>(await task(c).transcript(queryOf(c, Range), 'shared'))),
  );
  sharedRoutes.get(`${path}/transcript/search`, sees('transcript'), async (c) =>
    c.json(shown<Matches>(await task(c).search(queryOf(c, Search).q, 'shared'))),
  );
  sharedRoutes.get(`${path}/socket`, sees(), async (c) => {
    queryOf(c, Range);
    const { taskId, token, pass } = c.var.sight;
    const response = (await openTaskSocket(c, taskId, token, pass)) ?? fail('share.gone');
    // A revocation between the guard and here found no socket to close.
    await admit(c).catch(async (error) => {
      await task(c).disconnect(token);
      throw error;
    });
    return response;
  });
}
