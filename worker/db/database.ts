import { type DrizzleD1Database, drizzle } from 'drizzle-orm/d1';
import type { Env } from '../env.ts';

export type Database = DrizzleD1Database;

export function database(env: Env): Database {
  return drizzle(env.DB);
}
