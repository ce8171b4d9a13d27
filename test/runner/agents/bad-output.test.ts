import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { textOf } from './harness.ts';
import { RECORDED, readRecording } from './recording.ts';
import { replay } from './replay.ts';

const FINAL_EVENT = /"type":"result"|"method":"turn\/completed"|"reason":"stop"|"stopReason"/;

describe.each(RECORDED)('%s', (kind) => {
  const { lines } = readRecording(kind, 'edit');
  const final = lines.findIndex((line) => FINAL_EVENT.test(line));
  const withReply = (reply) => lines.map((line) => line.replace(/Added the.{1,6}?greeting\./gs, reply));

  test('carries on past broken and unknown lines', async () => {
    const noise = [
      '{"type":',
      'null',
      '[]',
      '7',
      '{"type":"new"}',
      '{"method":"new"}',
      '{"type":"assistant"}',
    ];
    const { failure, entries } = await replay(kind, { lines: [...noise, ...lines], exitCode: 0 });
    expect(failure).toBeNull();
    expect(textOf(entries, 'output')).toBe('{"type":\n');
  });

  test('fails on a non-zero exit, whatever it said', async () => {
    const { failure } = await replay(kind, { lines, exitCode: 9 });
    expect(failure.message).toBe('The agent failed: it exited with code 9.');
  });

  test.each([
    ['missing', ''],
    ['cut short', lines[final].slice(0, -1)],
    ['of a new shape', lines[final].replace(/"(is_error|status|reason|exitCode|stopReason)"/g, '"renamed"')],
    ['too long', lines[final].replace('{', `{${' '.repeat(kind === 'claude' ? 50_000_000 : 16_000_000)}`)],
  ])('fails when its last event is %s', async (_, line) => {
    const { failure, usage } = await replay(kind, {
      lines: lines.with(final, line),
      exitCode: 0,
      waits: false,
    });
    expect(failure.message).toBe('The agent failed: it stopped without a result.');
    if (['claude', 'codex'].includes(kind))
      expect(usage.tokens).toMatchObject({ input: 330, cacheRead: 2100, cacheWrite: 150 });
  });

  test('takes a usage limit in place of the reply for what it is', async () => {
    const { failure } = await replay(kind, { lines: withReply("You've hit your usage limit."), exitCode: 0 });
    expect(failure.code).toBe('agent.usage_limit');
  });

  test('accepts a reply that speaks of a usage limit', async () => {
    const reply = "The banner now says: You've hit your usage limit.";
    expect(await replay(kind, { lines: withReply(reply), exitCode: 0 })).toMatchObject({
      failure: null,
      reply,
    });
  });

  test('states the cut in a long entry and a long reply', async () => {
    const { reply, entries } = await replay(kind, { lines: withReply('x'.repeat(300_000)), exitCode: 0 });
    expect(reply).toMatch(/^\[236000 earlier characters left out] …x{64000}$/);
    expect(entries.findLast(({ type }) => type === 'text').text).toMatch(
      /^x{16000}… \[284000 more characters left out]$/,
    );
  });
});

describe("Claude Code's price", () => {
  test('counts for a key at Anthropic, and not at another provider', async () => {
    const recording = readRecording('claude', 'edit');
    const direct = await replay('claude', recording);
    const elsewhere = await replay('claude', recording, { baseUrl: 'http://127.0.0.1:9' });
    expect(direct.usage.costUsd).toBeGreaterThan(0);
    expect(elsewhere.usage.costUsd).toBeNull();
  });

  const { lines } = readRecording('claude', 'edit');
  const result = JSON.parse(lines.findLast((line) => FINAL_EVENT.test(line)));
  const turn = (costUSD, costBasis = 'list') =>
    JSON.stringify({
      ...result,
      total_cost_usd: 100,
      model_usage_since_last_result: { some: { costUSD, costBasis } },
    });
  const answer = lines.findLast((line) => line.includes('"type":"assistant"'));

  test.each([
    ["is that of this run's turns, without the earlier runs", [turn(1), answer, turn(2)], 3],
    ['is unknown if it is a guess', [turn(1, 'unknown'), answer, turn(2)], null],
    ['is unknown if a turn was cut short', [turn(1), answer], null],
  ])('%s', async (_, lines, usd) => {
    expect((await replay('claude', { lines, exitCode: 0 })).usage.costUsd).toBe(usd);
  });

  test('counts for a subscription, as what it would have cost', async () => {
    process.env.SETUP_TOKEN = 'sk-ant-oat-made-up';
    const { usage } = await replay('claude', { lines: [turn(1)], exitCode: 0 }, { apiKeyEnv: 'SETUP_TOKEN' });
    expect(usage.costUsd).toBe(1);
  });
});

describe("Codex's app server", () => {
  const { lines } = readRecording('codex', 'edit');

  test('gets an answer to a question, so it never waits for one', async () => {
    const question = '{"id":7,"method":"item/tool/requestUserInput","params":{}}';
    const { worktree } = await replay('codex', { lines: [question, ...lines], exitCode: 0 });
    expect(readFileSync(join(worktree, 'stdin.txt'), 'utf8')).toContain('{"id":7,"error":');
  });

  test('fails the run when it refuses a request', async () => {
    const refusal = '{"id":"initialize","error":{"code":-32600,"message":"too old"}}';
    const { failure } = await replay('codex', { lines: [refusal], exitCode: 0 });
    expect(failure).toMatchObject({ code: 'agent.failed', detail: 'too old' });
  });

  test("adds a sub-agent's tokens, and does not end with its turn", async () => {
    const child = lines
      .filter((line) => /tokenUsage\/updated|turn\/completed/.test(line))
      .map((line) => line.replace(/"threadId":"[^"]*"/, '"threadId":"child"'));
    const unfinished = lines.filter((line) => !FINAL_EVENT.test(line));
    const { failure, usage } = await replay('codex', {
      lines: [...unfinished, ...child],
      exitCode: 0,
      waits: false,
    });
    expect([failure.code, usage.tokens.input]).toEqual(['agent.failed', 660]);
  });
});

describe('an ACP agent', () => {
  const { lines } = readRecording('acp', 'edit');
  const sentAfter = async (first) => {
    const { worktree } = await replay('acp', { lines: [...first, ...lines], exitCode: 0 });
    return readFileSync(join(worktree, 'stdin.txt'), 'utf8');
  };

  test('gets an answer to each question, so it never waits for one', async () => {
    const options = '[{"optionId":"no","kind":"reject_once"},{"optionId":"yes","kind":"allow_once"}]';
    const sent = await sentAfter([
      `{"id":7,"method":"session/request_permission","params":{"options":${options}}}`,
      '{"id":8,"method":"fs/read_text_file","params":{"path":"a"}}',
    ]);
    expect(sent).toContain('"id":7,"result":{"outcome":{"outcome":"selected","optionId":"yes"}}');
    expect(sent).toContain('"id":8,"error":');
  });

  test('is told to use its key when it asks to be signed in', async () => {
    const sent = await sentAfter([
      '{"id":"initialize","result":{"authMethods":[{"id":"browser"},{"id":"xai.api_key"}]}}',
      '{"id":"session/new","error":{"code":-32000,"message":"Authentication required"}}',
    ]);
    expect(sent).toContain('"method":"authenticate","params":{"methodId":"xai.api_key"}');
  });

  test('fails when it stops for any reason but the end of its turn', async () => {
    const stopped = lines.map((line) => line.replace('end_turn', 'max_tokens'));
    const { failure } = await replay('acp', { lines: stopped, exitCode: 0 });
    expect(failure.detail).toBe('It stopped with max_tokens.');
  });
});
