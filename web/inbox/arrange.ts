import type { TaskStatus, TaskSummary } from '../../core/protocol/api.ts';

type Group = 'needsYou' | 'active' | 'ended' | 'archived';
export type Groups = Record<Group, TaskSummary[]>;

export const GROUP_OF: Record<TaskStatus, Group> = {
  waiting: 'needsYou',
  paused: 'needsYou',
  queued: 'active',
  running: 'active',
  done: 'ended',
  failed: 'ended',
  cancelled: 'ended',
};

/** The latest version of each task, whatever order the copies came in. */
export function latestOf(copies: TaskSummary[]): TaskSummary[] {
  const latest = new Map<string, TaskSummary>();
  for (const copy of copies) {
    if (copy.version >= (latest.get(copy.id)?.version ?? 0)) latest.set(copy.id, copy);
  }
  return [...latest.values()];
}

export function arrange(copies: TaskSummary[]): Groups {
  const groups: Groups = { needsYou: [], active: [], ended: [], archived: [] };
  const newestFirst = latestOf(copies).sort((a, b) => b.updatedAt - a.updatedAt || b.id.localeCompare(a.id));
  for (const task of newestFirst) groups[task.archived ? 'archived' : GROUP_OF[task.status]].push(task);
  return groups;
}
