import * as z from 'zod';
import { firstIssue } from '../../core/protocol/common.ts';
import { MAX_QUERY_CHARS } from '../../core/protocol/find.ts';
import { fail } from '../../core/protocol/reasons.ts';
import type { ApiContext } from '../route.ts';

const ChunkId = z.coerce.number().int().min(0).optional();
export const Range = z.object({ after: ChunkId, before: ChunkId });
export const Search = z.object({ q: z.string().min(1).max(MAX_QUERY_CHARS) });

export function queryOf<Query>(c: ApiContext, schema: z.ZodType<Query>): Query {
  const query = schema.safeParse(c.req.query());
  return query.success ? query.data : fail('request.invalid', firstIssue(query.error));
}
