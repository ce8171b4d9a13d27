import { type QueryInput, type QueryResult, type QueryType, queries } from '../core/protocol/queries.ts';
import { fail, SluiceError } from '../core/protocol/reasons.ts';
import { unwrap } from '../core/protocol/result.ts';
import { runnerObject } from '../durable-objects/stubs.ts';
import { database } from './db/database.ts';
import { listRunners } from './db/runners.ts';
import type { Env } from './env.ts';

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

/** The answer of the first runner that has one. If none has, the most telling refusal is thrown. */
export async function askAny<T extends QueryType>(
  env: Env,
  type: T,
  input: QueryInput<T>,
): Promise<{ runner: string; answer: QueryResult<T> }> {
  const runners = await listRunners(database(env));
  const refusals: SluiceError[] = [];
  for (const { id } of runners) {
    try {
      return { runner: id, answer: await ask(env, id, type, input, { patient: runners.length === 1 }) };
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
