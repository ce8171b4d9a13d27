import type { Tokens, Usage } from '../../core/protocol/transcript.ts';

export const NO_TOKENS: Tokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
export const UNKNOWN_USAGE: Usage = { model: null, tokens: NO_TOKENS, costUsd: null };

export function addTokens(a: Tokens, b: Tokens): Tokens {
  return {
    input: a.input + b.input,
    output: a.output + b.output,
    cacheRead: a.cacheRead + b.cacheRead,
    cacheWrite: a.cacheWrite + b.cacheWrite,
  };
}

export function tokensSince(before: Tokens, now: Tokens): Tokens {
  const since = (bucket: keyof Tokens) => Math.max(0, now[bucket] - before[bucket]);
  return {
    input: since('input'),
    output: since('output'),
    cacheRead: since('cacheRead'),
    cacheWrite: since('cacheWrite'),
  };
}
