import { index, integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Summary } from '../../../core/engine/view.ts';

/** A copy for lists. Each task's own object holds the truth. */
export const tasks = sqliteTable(
  'tasks',
  {
    id: text().primaryKey(),
    version: integer().notNull(),
    /** Sorts the inbox, highest first, and serves as its cursor. */
    position: text().notNull(),
    summary: text({ mode: 'json' }).$type<Summary>().notNull(),
  },
  (table) => [index('tasks_position').on(table.position)],
);
