import type { TaskStatus } from '../../core/protocol/api.ts';
import { MAX_SEARCH_CHARS, type TaskFilter } from '../../core/protocol/task-filter.ts';
import { GROUP_OF } from './arrange.ts';

/** What the address says about a list. */
export interface ListSearch extends Omit<TaskFilter, 'status'> {
  /** With commas between. */
  status?: string;
  layout?: 'board';
}

/** The router reads `?q=404` as a number. */
function text(value: unknown): string | undefined {
  return typeof value === 'object' ? undefined : String(value ?? '') || undefined;
}

/** An address can be typed by hand, so what makes no sense in it is dropped. */
export function listSearch({ q, status, repo, agent, runner, layout }: Record<string, unknown>): ListSearch {
  const statuses = text(status)
    ?.split(',')
    .filter((each) => Object.hasOwn(GROUP_OF, each));
  return {
    q: text(q)?.slice(0, MAX_SEARCH_CHARS),
    status: statuses?.join() || undefined,
    repo: text(repo),
    agent: text(agent),
    runner: text(runner),
    layout: layout === 'board' ? layout : undefined,
  };
}

export function filterOf({ layout: _, status, ...rest }: ListSearch): TaskFilter {
  return { ...rest, status: status?.split(',') as TaskStatus[] | undefined };
}

export function isFiltered(search: ListSearch): boolean {
  return Object.values(filterOf(search)).some(Boolean);
}
