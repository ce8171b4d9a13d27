import { index, integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import { belongsToPerson } from './people.ts';

export const shares = sqliteTable(
  'shares',
  {
    id: text().primaryKey(),
    hash: text().notNull().unique(),
    /** The secret, encrypted, so that the sharer can copy the link again. */
    sealed: text().notNull(),
    taskId: text('task_id').notNull(),
    personId: belongsToPerson(),
    diff: integer({ mode: 'boolean' }).notNull(),
    transcript: integer({ mode: 'boolean' }).notNull(),
    expiresAt: integer('expires_at').notNull(),
  },
  (table) => [index('shares_task').on(table.taskId)],
);
