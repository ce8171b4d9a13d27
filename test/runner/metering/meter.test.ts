import { PassThrough } from 'node:stream';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { refusalOf } from '../../../runner/agents/failures/refusal.ts';
import { resetTimeIn } from '../../../runner/agents/failures/reset-time.ts';
import { Meter } from '../../../runner/metering/meter.ts';
import { allowancesIn } from '../../../runner/metering/standing.ts';

const cached = { cached_tokens: 700 };
const STREAMS = {
  '/v1/messages': [
    {
      message: {
        model: 'mödel',
        usage: { input_tokens: 110, output_tokens: 1, cache_read_input_tokens: 700 },
      },
    },
    { delta: { text: '"usage": 5' } },
    { usage: { output_tokens: 23, input_tokens: null } },
  ],
  '/responses': [
    { response: { model: 'mödel', usage: null } },
    { response: { usage: { input_tokens: 810, output_tokens: 23, input_tokens_details: cached } } },
  ],
  '/chat/completions': [
    { model: 'mödel', usage: null },
    { usage: { prompt_tokens: 810, completion_tokens: 23, prompt_tokens_details: cached } },
  ],
  '/v1beta/models/asked:streamGenerateContent': [
    { modelVersion: 'mödel', usageMetadata: { promptTokenCount: 810 } },
    {
      usageMetadata: {
        promptTokenCount: 810,
        cachedContentTokenCount: 700,
        candidatesTokenCount: 20,
        thoughtsTokenCount: 3,
      },
    },
  ],
};

test.each(Object.entries(STREAMS))(
  '%s gives the same four counts, wherever its stream is cut into pieces',
  async (path, events) => {
    const bytes = Buffer.from(
      `${events.map((event) => `data: ${JSON.stringify(event)}\r\n\r\n`).join('')}data: {"usage\ndata: [DONE]`,
    );
    const isCounted = async (size) => {
      const meter = new Meter({ onCall() {}, onHeaders() {}, onRefusal() {}, onError: expect.unreachable });
      const answer = Object.assign(new PassThrough(), {
        statusCode: 200,
        headers: { 'content-type': 'text/event-stream' },
      });
      meter.watch(path, new PassThrough().end('{"model":"asked"}')).answered(answer);
      for (let at = 0; at < bytes.length; at += size) answer.write(bytes.subarray(at, at + size));
      answer.end();
      await meter.settled();
      const tokens = { input: 110, output: 23, cacheRead: 700, cacheWrite: 0 };
      expect(meter.calls).toEqual([{ asked: 'asked', served: 'mödel', tokens }]);
    };
    await fc.assert(fc.asyncProperty(fc.integer({ min: 1, max: 300 }), isCounted), { seed: 1, numRuns: 30 });
  },
);

test.each([
  [401, {}, '', 'agent.not_signed_in'],
  [400, {}, '{"reason":"API_KEY_INVALID"}', 'agent.not_signed_in'],
  [429, { 'retry-after': '20' }, 'Rate limit reached', 'agent.rate_limit'],
  [429, { 'retry-after': '3600' }, 'Rate limit reached', 'agent.usage_limit'],
  [429, { 'anthropic-ratelimit-unified-status': 'rejected' }, '', 'agent.usage_limit'],
  [429, {}, '{"code":"insufficient_quota"}', 'agent.usage_limit'],
  [400, {}, 'Your credit balance is too low', 'agent.usage_limit'],
  [529, {}, '', 'agent.overloaded'],
  [400, {}, 'prompt is too long: 250000 tokens', 'agent.context_overflow'],
  [400, {}, 'context_length_exceeded', 'agent.context_overflow'],
  [404, {}, 'no such model', 'agent.failed'],
])('%d with %j and %j is %s', (status, headers, body, code) => {
  expect(refusalOf(status, headers, body).code).toBe(code);
});

const noon = new Date(2027, 0, 4, 12).getTime();
test.each([
  [`Claude AI usage limit reached|${noon / 1000 + 60}`, 1],
  ['Try again in 2 hours 5 minutes.', 125],
  ['Your quota will reset after 1h30m0s.', 90],
  ['{"retryDelay": "120s"}', 2],
  ["You've hit your limit · resets 3:30pm", 210],
  ['try again at 9 AM', 21 * 60],
])('%s resets in %d minutes', (text, minutes) => {
  expect(resetTimeIn(text, noon)).toBe(noon + minutes * 60_000);
});

test("an account's allowance is read from either vendor's headers", () => {
  const headers = {
    'anthropic-ratelimit-unified-5h-utilization': '0.25',
    'x-codex-secondary-used-percent': '80',
    'x-codex-secondary-window-minutes': '10080',
    'x-codex-secondary-reset-at': '5',
  };
  expect(allowancesIn(headers)).toEqual([
    { window: '5h', used: 0.25, resetsAt: null },
    { window: '7d', used: 0.8, resetsAt: 5000 },
  ]);
});
