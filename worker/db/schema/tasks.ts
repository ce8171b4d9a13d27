import { index, integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Summary } from '../../../core/engine/view.ts';
import type { NewTemplate } from '../../../core/protocol/templates.ts';

/** A copy for lists. Each task's own object holds the truth. */
export const tasks = sqliteTable(
  'tasks',
  {
    id: text().primaryKey(),
    version: integer().notNull(),
    /** Sorts the inbox, highest first, and serves as its cursor. */
    position: text().notNull(),
    summary: text({ mode: 'json' }).$type<Summary>().notNull(),
    /** What a search looks through. It is lowercased beforehand, since SQLite can do that only for ASCII. */
    words: text().notNull().default(''),
  },
  (table) => [index('tasks_position').on(table.position)],
);

export const templates = sqliteTable('templates', {
  id: text().primaryKey(),
  name: text().notNull().unique(),
  template: text({ mode: 'json' }).$type<NewTemplate>().notNull(),
});
