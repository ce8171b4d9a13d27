import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';

/** It holds names and words as they were, so that an entry outlives the person and the thing that it is about. */
export const auditLog = sqliteTable('audit_log', {
  id: integer().primaryKey(),
  at: integer().notNull(),
  personId: text('person_id').notNull(),
  personName: text('person_name').notNull(),
  action: text().notNull(),
  text: text().notNull(),
  /** The label of the device or token that was used. */
  via: text(),
  address: text().notNull(),
});
