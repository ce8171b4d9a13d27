import * as z from 'zod';

const Source = z.discriminatedUnion('source', [
  z.strictObject({ source: z.enum(['diff', 'checks', 'attachments']) }),
  /** One of the parts into which a change is split for review, or the code that calls it. */
  z.strictObject({ source: z.enum(['part', 'callers']), part: z.int() }),
]);
export type Source = z.infer<typeof Source>;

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
    content: z.union([z.string(), Source]),
  }),
]);
export type Section = z.infer<typeof Section>;

export function fenced(title: string, priority: number, content: string | Source): Section {
  return { trust: 'untrusted', title, priority, content };
}

/** An agent is given the task's attachments only if its prompt has such a section. */
export function namesAttachments(section: Section): boolean {
  return (
    'content' in section && typeof section.content === 'object' && section.content.source === 'attachments'
  );
}
