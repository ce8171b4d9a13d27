import * as z from 'zod';

/**
 * One part of a prompt. Sluice's and the person's words stand as they are and are never cut.
 * Untrusted text is fenced, and the lowest priority is cut first when the prompt is over budget.
 */
export const Section = z.discriminatedUnion('trust', [
  z.strictObject({ trust: z.enum(['sluice', 'person']), title: z.string().optional(), text: z.string() }),
  z.strictObject({
    trust: z.literal('untrusted'),
    title: z.string(),
    priority: z.number(),
    /** The text itself, or repository content that the runner looks up. */
    content: z.union([z.string(), z.strictObject({ source: z.enum(['diff', 'checks']) })]),
  }),
]);
export type Section = z.infer<typeof Section>;
