import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';

export const people = sqliteTable('people', {
  id: text().primaryKey(),
  name: text().notNull(),
  createdAt: integer('created_at').notNull(),
});

export const runners = sqliteTable('runners', {
  id: text().primaryKey(),
  name: text().notNull(),
  personId: text('person_id')
    .notNull()
    .references(() => people.id),
  draining: integer({ mode: 'boolean' }).notNull().default(false),
  createdAt: integer('created_at').notNull(),
});

/** A machine that waits for a person to confirm it. It keeps its secret, and has sent only the hash. */
export const pairings = sqliteTable('pairings', {
  code: text().primaryKey(),
  hash: text().notNull(),
  name: text().notNull(),
  expiresAt: integer('expires_at').notNull(),
});

/** One table for browsers, CLIs, runners and sign-in links. */
export const tokens = sqliteTable('tokens', {
  id: text().primaryKey(),
  hash: text().notNull().unique(),
  kind: text({ enum: ['browser', 'cli', 'runner', 'link'] }).notNull(),
  label: text().notNull(),
  personId: text('person_id')
    .notNull()
    .references(() => people.id),
  runnerId: text('runner_id').references(() => runners.id),
  createdAt: integer('created_at').notNull(),
  expiresAt: integer('expires_at'),
});
