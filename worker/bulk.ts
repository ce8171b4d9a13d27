import type { Summary, View } from '../core/engine/view.ts';
import type { Tally } from '../core/protocol/api.ts';
import { fail, failureOf } from '../core/protocol/reasons.ts';
import { unwrap } from '../core/protocol/result.ts';
import { taskObject, workspaceObject } from '../durable-objects/stubs.ts';
import { askInTurn } from './ask.ts';
import { database } from './db/database.ts';
import type { RunnerRow } from './db/runners.ts';
import { listSummaries } from './db/summaries.ts';
import type { Env } from './env.ts';

/** Each task costs a few calls to objects, and one request may make a thousand. */
export const TASKS_PER_REQUEST = 50;

/** Acts on a page of the unfinished tasks. One task's refusal does not stop the others. */
export async function forUnfinished(
  env: Env,
  { cursor }: { cursor?: string },
  applies: (task: Summary) => boolean,
  act: (id: string) => Promise<unknown>,
): Promise<Tally> {
  await workspaceObject(env).save();
  const { summaries, next } = await listSummaries(database(env), 'unfinished', {
    cursor,
    limit: TASKS_PER_REQUEST,
  });
  const tally: Tally = { changed: [], refused: [], next };
  const attempts = summaries.filter(applies).map(({ id }) =>
    act(id).then(
      () => tally.changed.push(id),
      (error) => tally.refused.push({ id, failure: failureOf(error) }),
    ),
  );
  await Promise.all(attempts);
  return tally;
}

/**
 * Moves a task to the first of `runners` that has its base commit and its agent. If they were `named`, and the
 * task is already on the only one, nothing is left to do.
 */
export async function moveTask(
  env: Env,
  id: string,
  runners: RunnerRow[],
  { named, key }: { named?: boolean; key?: string } = {},
): Promise<View> {
  const task = unwrap<View>(await taskObject(env, id).read());
  const others = runners.filter((runner) => runner.id !== task.runner);
  if (named && others.length === 0)
    return task.movingTo ? fail('task.wrong_state', 'moving to another runner') : task;
  if (task.commit) fail('move.delivered');
  if (task.attachments.length > 0) fail('move.attachments');

  const wanted = { repo: task.repo, base: task.base.commit, agent: task.agent };
  const { runner, answer } = await askInTurn(env, others, 'adopt@1', wanted).catch((error) => {
    const { code, message } = failureOf(error);
    return fail('move.no_target', '', code === 'runner.offline' ? 'None is connected.' : message);
  });
  return unwrap<View>(await taskObject(env, id).command({ type: 'move', to: { runner, ...answer } }, key));
}
