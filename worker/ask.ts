import { LOCAL_RUNNER } from '../core/protocol/constants.ts';
import { type QueryInput, type QueryResult, type QueryType, queries } from '../core/protocol/queries.ts';
import { fail, SluiceError } from '../core/protocol/reasons.ts';
import { unwrap } from '../core/protocol/result.ts';
import { allows } from '../core/protocol/runner-access.ts';
import { runnerObject } from '../durable-objects/stubs.ts';
import { notShared } from './auth/runner-access.ts';
import { database } from './db/database.ts';
import { listRunners, type RunnerRow } from './db/runners.ts';
import type { Env } from './env.ts';
import type { ApiContext } from './route.ts';

/** `patient` gives a runner that is not connected a moment to come back. */
export async function ask<T extends QueryType>(
  env: Env,
  runner: string,
  type: T,
  input: QueryInput<T>,
  { patient }: { patient: boolean },
): Promise<QueryResult<T>> {
  const answer = unwrap<string>(await runnerObject(env, runner).ask(type, input, patient));
  return queries[type].result.parse(JSON.parse(answer)) as QueryResult<T>;
}

/** The runners that the caller may give work, best first: by name or label the least busy, and otherwise their own. */
export async function candidates(c: ApiContext, wanted: string | undefined): Promise<RunnerRow[]> {
  const { id: caller } = c.var.caller.person;
  const all = (await listRunners(database(c.env))).toSorted(
    (a, b) => Number(b.owner.id === caller) - Number(a.owner.id === caller),
  );
  const named = all.filter(({ id, name }) => wanted === undefined || id === wanted || name === wanted);
  const matching = named.length > 0 || wanted === undefined ? named : await labelled(c.env, all, wanted);
  const best = matching[0] ?? fail(wanted ? 'runner.unknown' : 'runner.offline', wanted);
  const usable = matching.filter((runner) => allows(runner, caller, 'use'));
  if (usable.length === 0) notShared(best);
  const open = usable.filter((runner) => !runner.draining);
  return open.length > 0 ? open : fail('runner.draining');
}

async function labelled(env: Env, runners: RunnerRow[], label: string): Promise<RunnerRow[]> {
  const described = runners.map(async (runner) => {
    const machine = await ask(env, runner.id, 'machine@1', {}, { patient: false }).catch(() => null);
    return machine?.labels.includes(label) ? [{ ...runner, room: machine.capacity - machine.running }] : [];
  });
  return (await Promise.all(described)).flat().toSorted((a, b) => b.room - a.room);
}

/** The answer of the first of `runners` that has one. If none has, the most telling refusal is thrown. */
export async function askInTurn<T extends QueryType>(
  env: Env,
  runners: RunnerRow[],
  type: T,
  input: QueryInput<T>,
): Promise<{ runner: string; answer: QueryResult<T> }> {
  const refusals: SluiceError[] = [];
  for (const { id } of runners) {
    try {
      const patient = id === LOCAL_RUNNER || runners.length === 1;
      return { runner: id, answer: await ask(env, id, type, input, { patient }) };
    } catch (error) {
      if (!(error instanceof SluiceError)) throw error;
      if (error.failure.code !== 'runner.offline') refusals.push(error);
    }
  }
  throw (
    refusals.find(({ failure }) => failure.code !== 'repo.not_allowed') ??
    refusals[0] ??
    fail('runner.offline')
  );
}
