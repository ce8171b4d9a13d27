import { sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Topic } from '../../../core/protocol/push.ts';
import { tokens } from './people.ts';

/** One for each browser. It goes with that browser's sign-in, and so with its person. */
export const subscriptions = sqliteTable('subscriptions', {
  tokenId: text('token_id')
    .primaryKey()
    .references(() => tokens.id, { onDelete: 'cascade' }),
  /** Of the endpoint, so that a browser which signs in anew does not get everything twice. */
  hash: text().notNull().unique(),
  sealed: text().notNull(),
  /** The address at which the browser knows Sluice. */
  origin: text().notNull(),
  topics: text({ mode: 'json' }).$type<Topic[]>().notNull(),
});
