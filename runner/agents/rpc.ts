import * as z from 'zod';

export const UNANSWERED = { code: -32601, message: 'Nobody is here to answer.' };

/** In JSON-RPC, a request from the agent has a `method`, and an answer to one of ours has none. */
export const Call = z.object({
  id: z.union([z.string(), z.number()]),
  method: z.string().optional(),
  params: z.unknown().optional(),
  result: z.unknown().optional(),
  error: z
    .object({ code: z.number().optional(), message: z.string(), data: z.unknown().optional() })
    .optional(),
});
export type Call = z.infer<typeof Call>;
