import { resolve } from 'node:path';
import type { Runner, TaskList, TaskSummary } from '../../../core/protocol/api.ts';
import { fail } from '../../../core/protocol/reasons.ts';
import { filterQuery, type TaskFilter } from '../../../core/protocol/task-filter.ts';
import { nameRepository } from '../../git/locate.ts';
import { type Client, connect } from '../client.ts';
import { describeSummary } from '../describe.ts';
import type { Output } from '../follow.ts';
import { print, printJson, say } from '../terminal.ts';

const PAGE = 200;

type Options = Output & Omit<TaskFilter, 'q'> & { limit: number; archived?: boolean };

export async function list(
  words: string[],
  { json, limit, archived, status, repo, agent, runner }: Options,
): Promise<void> {
  const client = await connect();
  const filter: TaskFilter = {
    q: words.join(' '),
    status,
    agent,
    // A path on another runner's machine is no repository here.
    repo: repo && (await nameRepository(repo, resolve).catch(() => repo)),
    runner: runner && (await runnerId(client, runner)),
  };
  const tasks: TaskSummary[] = [];
  let next: string | null = '';
  while (next !== null && tasks.length < limit) {
    const page: TaskList = await client.get(
      `/api/tasks?limit=${Math.min(PAGE, limit - tasks.length)}&cursor=${next}&${filterQuery({ ...filter, archived })}`,
    );
    tasks.push(...page.tasks);
    next = page.next;
  }

  if (json) printJson(tasks);
  else if (tasks.length > 0) print(...tasks.map(describeSummary));
  else if (filterQuery(filter).size > 0) say('No task matches.');
  else if (archived) say('Nothing is archived.');
  else say('There are no tasks yet. Start one with `sluice run "…"`, or try `sluice demo`.');
  if (next !== null) say(`These are the first ${tasks.length}. See more with --limit.`);
}

async function runnerId(client: Client, wanted: string): Promise<string> {
  const runners = await client.get<Runner[]>('/api/runners');
  return (
    runners.find(({ id, name }) => wanted === id || wanted === name)?.id ?? fail('runner.unknown', wanted)
  );
}
