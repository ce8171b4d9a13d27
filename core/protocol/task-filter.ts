import type { TaskStatus, TaskSummary } from './api.ts';

export const MAX_SEARCH_CHARS = 200;

/** A task must meet every part. The database applies it to lists, and the page to the news that follows. */
export interface TaskFilter {
  /** Words that must all occur, in any case. */
  q?: string;
  status?: TaskStatus[];
  repo?: string;
  agent?: string;
  /** Its id. */
  runner?: string;
}

type Summary = Omit<TaskSummary, 'url'>;

/** What a search looks through. */
export function searchText({ id, title, repo, branch, headline }: Summary): string {
  return [id, title, repo, branch ?? '', headline].join('\n').normalize().toLowerCase();
}

export function wordsOf(q: string): string[] {
  return q.normalize().toLowerCase().match(/\S+/g) ?? [];
}

export function hasWords(text: string, q: string): boolean {
  return wordsOf(q).every((word) => text.includes(word));
}

export function meets(task: Summary, { q, status, ...exact }: TaskFilter): boolean {
  return (
    (!q || hasWords(searchText(task), q)) &&
    (!status || status.includes(task.status)) &&
    (['repo', 'agent', 'runner'] as const).every((key) => !exact[key] || exact[key] === task[key])
  );
}

/** As `GET /api/tasks` takes it. */
export function filterQuery(filter: TaskFilter & { archived?: boolean }): URLSearchParams {
  return new URLSearchParams(
    Object.entries(filter).flatMap(([key, value]): [string, string][] =>
      value ? [[key, String(value)]] : [],
    ),
  );
}
