import * as z from 'zod';
import type { Tokens } from '../../core/protocol/transcript.ts';

/** What one event of a reply says. A later event's figures replace an earlier one's. */
export interface Reading {
  model?: string;
  tokens?: Partial<Tokens>;
}

const count = z.number().nonnegative().optional().catch(undefined);
const model = z.string().optional().catch(undefined);
const Cached = z.object({ cached_tokens: count, cache_write_tokens: count }).nullish();

/** For the wires whose input includes what was cached. */
function split(input = 0, output = 0, cacheRead = 0, cacheWrite = 0): Tokens {
  return { input: Math.max(0, input - cacheRead - cacheWrite), output, cacheRead, cacheWrite };
}

function reading<Usage>(usage: z.ZodType<Usage>, toTokens: (usage: Usage) => Partial<Tokens>) {
  return z
    .object({ model, usage: usage.nullish() })
    .transform(
      (event): Reading => ({ model: event.model, tokens: event.usage ? toTokens(event.usage) : undefined }),
    );
}

/** An event may hold the reply under a key, or be the reply. */
function maybeUnder(key: string, inner: z.ZodType<Reading>): z.ZodType<Reading> {
  return z.preprocess((event) => (event as Record<string, unknown> | null)?.[key] ?? event, inner);
}

const messages = reading(
  z.object({
    input_tokens: count,
    output_tokens: count,
    cache_read_input_tokens: count,
    cache_creation_input_tokens: count,
  }),
  (usage) => ({
    input: usage.input_tokens,
    output: usage.output_tokens,
    cacheRead: usage.cache_read_input_tokens,
    cacheWrite: usage.cache_creation_input_tokens,
  }),
);

const responses = reading(
  z.object({ input_tokens: count, output_tokens: count, input_tokens_details: Cached }),
  ({ input_tokens, output_tokens, input_tokens_details: cached }) =>
    split(input_tokens, output_tokens, cached?.cached_tokens, cached?.cache_write_tokens),
);

const chat = reading(
  z.object({ prompt_tokens: count, completion_tokens: count, prompt_tokens_details: Cached }),
  ({ prompt_tokens, completion_tokens, prompt_tokens_details: cached }) =>
    split(prompt_tokens, completion_tokens, cached?.cached_tokens, cached?.cache_write_tokens),
);

const gemini = z
  .object({
    modelVersion: model,
    usageMetadata: z
      .object({
        promptTokenCount: count,
        candidatesTokenCount: count,
        thoughtsTokenCount: count,
        cachedContentTokenCount: count,
      })
      .optional(),
  })
  .transform(({ modelVersion, usageMetadata: usage }): Reading => {
    // Thinking is billed as output, and counted apart from it.
    const output = (usage?.candidatesTokenCount ?? 0) + (usage?.thoughtsTokenCount ?? 0);
    return {
      model: modelVersion,
      tokens: usage && split(usage.promptTokenCount, output, usage.cachedContentTokenCount),
    };
  });

const WIRES: [RegExp, z.ZodType<Reading>][] = [
  [/\/messages$/, maybeUnder('message', messages)],
  [/\/responses(\/compact)?$/, maybeUnder('response', responses)],
  [/\/completions$/, chat],
  [/:(stream)?generateContent$/i, maybeUnder('response', gemini)],
];

/** Undefined for a request that costs nothing, such as counting tokens. */
export function wireAt(path: string): z.ZodType<Reading> | undefined {
  return WIRES.find(([pattern]) => pattern.test(path))?.[1];
}
