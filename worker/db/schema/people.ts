import { index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Token } from '../../../core/protocol/people.ts';
import { ROLES, type Scope } from '../../../core/protocol/roles.ts';
import { RUNNER_ACCESS } from '../../../core/protocol/runner-access.ts';

export const people = sqliteTable('people', {
  id: text().primaryKey(),
  name: text().notNull(),
  role: text({ enum: ROLES }).notNull().default('viewer'),
  createdAt: integer('created_at').notNull(),
});

/** The column of a row that goes when its person does. */
export function belongsToPerson() {
  return text('person_id')
    .notNull()
    .references(() => people.id, { onDelete: 'cascade' });
}

export const runners = sqliteTable('runners', {
  id: text().primaryKey(),
  name: text().notNull(),
  personId: text('person_id')
    .notNull()
    .references(() => people.id),
  /** What those who are not among its users may do with it. */
  others: text({ enum: RUNNER_ACCESS }).notNull().default('review'),
  draining: integer({ mode: 'boolean' }).notNull().default(false),
  createdAt: integer('created_at').notNull(),
});

/** The people whom a runner's owner has named. */
export const runnerUsers = sqliteTable(
  'runner_users',
  {
    runnerId: text('runner_id')
      .notNull()
      .references(() => runners.id, { onDelete: 'cascade' }),
    personId: belongsToPerson(),
  },
  (table) => [primaryKey({ columns: [table.runnerId, table.personId] })],
);

/** A machine that waits for a person to confirm it. It keeps its secret, and has sent only the hash. */
export const pairings = sqliteTable('pairings', {
  code: text().primaryKey(),
  kind: text({ enum: ['runner', 'cli'] })
    .notNull()
    .default('runner'),
  hash: text().notNull(),
  name: text().notNull(),
  expiresAt: integer('expires_at').notNull(),
});

/** One table for browsers, CLIs, scripts, runners, sign-in links and recovery codes. */
export const tokens = sqliteTable('tokens', {
  id: text().primaryKey(),
  hash: text().notNull().unique(),
  kind: text().$type<Token['kind']>().notNull(),
  label: text().notNull(),
  scopes: text({ mode: 'json' }).$type<Scope[]>(),
  personId: text('person_id')
    .notNull()
    .references(() => people.id),
  runnerId: text('runner_id').references(() => runners.id),
  createdAt: integer('created_at').notNull(),
  lastUsedAt: integer('last_used_at'),
  expiresAt: integer('expires_at'),
});

/** Its person is the one who invites. */
export const invitations = sqliteTable('invitations', {
  id: text().primaryKey(),
  hash: text().notNull().unique(),
  name: text().notNull(),
  role: text({ enum: ROLES }).notNull(),
  personId: belongsToPerson(),
  expiresAt: integer('expires_at').notNull(),
});

export const passkeys = sqliteTable(
  'passkeys',
  {
    /** The authenticator's own id for it. */
    id: text().primaryKey(),
    personId: belongsToPerson(),
    label: text().notNull(),
    /** The host name that it works at. */
    site: text().notNull(),
    publicKey: text('public_key').notNull(),
    counter: integer().notNull(),
    createdAt: integer('created_at').notNull(),
    lastUsedAt: integer('last_used_at'),
  },
  (table) => [index('passkeys_person').on(table.personId)],
);

/** What a passkey has been asked to sign. Each is good once. */
export const challenges = sqliteTable('challenges', {
  value: text().primaryKey(),
  expiresAt: integer('expires_at').notNull(),
});

/** How often one sender has tried one way in, until `resetsAt`. */
export const attempts = sqliteTable('attempts', {
  key: text().primaryKey(),
  count: integer().notNull(),
  resetsAt: integer('resets_at').notNull(),
});
