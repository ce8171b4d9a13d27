import type { Command } from '../../core/engine/decide.ts';
import type { View } from '../../core/engine/view.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { unwrap } from '../../core/protocol/result.ts';
import { allows, type RunnerAccess } from '../../core/protocol/runner-access.ts';
import { taskObject } from '../../durable-objects/stubs.ts';
import { database } from '../db/database.ts';
import { listRunners, type RunnerRow } from '../db/runners.ts';
import type { Caller } from '../env.ts';
import type { ApiContext } from '../route.ts';

const REVIEWING = ['answer', 'suggest', 'approve', 'reject', 'rule'];
/** These give a runner no work. */
const STOPPING = ['cancel', 'pause', 'archive', 'unarchive', 'delete', 'detach'];

export function notShared({ name, owner }: RunnerRow): never {
  return fail('runner.not_shared', `${owner.name}'s runner ${name}`);
}

/** By its id, or by a name that only it has. */
export async function findRunner(c: ApiContext, wanted: string): Promise<RunnerRow> {
  const all = await listRunners(database(c.env));
  const named = all.filter(({ name }) => name === wanted);
  const found = all.find(({ id }) => id === wanted) ?? (named.length === 1 ? named[0] : undefined);
  if (!found && named.length > 1)
    fail('request.invalid', `several runners are called ${wanted}, so name one by its id`);
  return found ?? fail('runner.unknown', wanted);
}

/** The id of a runner that the caller may give work to. */
export async function usableRunner(c: ApiContext, wanted: string): Promise<string> {
  const runner = await findRunner(c, wanted);
  return allows(runner, c.var.caller.person.id, 'use') ? runner.id : notShared(runner);
}

/** Whether the caller may send this command to a task on `runner`, which is undefined once it is revoked. */
export function mayCommand(
  { person, permissions }: Caller,
  type: Command['type'],
  runner: RunnerRow | undefined,
): boolean {
  const [isAdmin, stops] = [permissions.includes('admin'), STOPPING.includes(type)];
  if (!runner) return isAdmin || stops || type === 'move';
  const wanted: RunnerAccess = REVIEWING.includes(type) ? 'review' : 'use';
  return (isAdmin && stops) || allows(runner, person.id, wanted);
}

/** Refuses a command that would reach a runner whose owner has not let the caller in. */
export async function checkCommand(c: ApiContext, type: Command['type'], taskId: string): Promise<void> {
  // Looking reaches no runner, and a new task's has been picked from among the caller's.
  if (type === 'see' || type === 'create') return;
  const runners = await listRunners(database(c.env));
  const may = (runner: RunnerRow | undefined): boolean => mayCommand(c.var.caller, type, runner);
  if (runners.every(may) && may(undefined)) return;

  const task = unwrap<View>(await taskObject(c.env, taskId).read());
  for (const id of [task.runner, task.movingTo ?? task.runner]) {
    const runner = runners.find((candidate) => candidate.id === id);
    if (!may(runner)) runner ? notShared(runner) : fail('runner.revoked');
  }
}
