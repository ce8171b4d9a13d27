import * as z from 'zod';

/** `input` leaves out cached tokens, whichever way the agent counts. */
export const Tokens = z.object({
  input: z.number(),
  output: z.number(),
  cacheRead: z.number(),
  cacheWrite: z.number(),
});
export type Tokens = z.infer<typeof Tokens>;

/** Null means unknown, and never zero. */
export const Usage = z.object({
  model: z.string().nullable(),
  tokens: Tokens,
  costUsd: z.number().nullable(),
});
export type Usage = z.infer<typeof Usage>;

/** What every agent's and every command's output becomes. All of it but a `note` is untrusted. */
export const Entry = z.discriminatedUnion('type', [
  /** Markdown that the agent addresses to the reader. */
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.literal('thinking'), text: z.string() }),
  /** `summary` is the one line worth showing, such as the command or the path; `text` is the whole input. */
  z.object({
    type: z.literal('tool_call'),
    id: z.string(),
    name: z.string(),
    summary: z.string(),
    text: z.string(),
  }),
  z.object({ type: z.literal('tool_result'), id: z.string(), failed: z.boolean(), text: z.string() }),
  z.object({ type: z.literal('usage'), usage: Usage }),
  /** A piece of a program's raw output. Neighbouring pieces join without a separator. */
  z.object({ type: z.literal('output'), text: z.string() }),
  /** Sluice's own words, such as the command that it is about to run. */
  z.object({ type: z.literal('note'), text: z.string() }),
]);
export type Entry = z.infer<typeof Entry>;

/** Entries that were stored together. A task's chunks are numbered from 1 with no gaps. */
export const Chunk = z.object({
  id: z.number(),
  /** The `id` of the step that wrote it. */
  work: z.string(),
  entries: z.array(Entry),
});
export type Chunk = z.infer<typeof Chunk>;

/** Where a match ends: in which chunk, in which of its entries, and after how many of that one's characters. */
export const Match = z.object({ chunk: z.number(), entry: z.number(), end: z.number() });
export type Match = z.infer<typeof Match>;

/** The oldest first. `more` says that the list stops short. */
export const Matches = z.object({ matches: z.array(Match), more: z.boolean() });
export type Matches = z.infer<typeof Matches>;
