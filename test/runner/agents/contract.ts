import { expect, test } from 'vitest';
import { Entry } from '../../../core/protocol/transcript.ts';
import { TOKENS_PER_REPLY } from '../../support/scripted-model.ts';

/** What the model does in each scenario. In `refused-key` it expects another key. */
export const scenarios = {
  edit: [
    {
      thinking: 'The file is missing.',
      text: 'I will add it.',
      write: { path: 'hi.txt', content: 'héllo\n' },
    },
    { shell: 'cat hi.txt; exit 3' },
    { text: 'Added the\u2028greeting.' },
  ],
  'usage-limit': [{ shell: 'true' }, { error: 'usage_limit' }],
  'refused-key': [],
  'bad-request': [{ error: 'bad_request' }],
};

const tokensOf = (replies) =>
  Object.fromEntries(Object.entries(TOKENS_PER_REPLY).map(([bucket, count]) => [bucket, count * replies]));

/**
 * What every agent does. `play(scenario)` gives the result of a run and its entries. A `structured` agent
 * also tells its tools, its tokens and the kinds of error apart.
 */
export function agentContract(play, { structured }) {
  test('a finished run gives its reply and a valid transcript', async () => {
    const { failure, reply, entries, usage, refusedHosts } = await play('edit');
    expect({ failure, reply, refusedHosts }).toEqual({
      failure: null,
      reply: 'Added the\u2028greeting.',
      refusedHosts: [],
    });
    expect(entries.map((entry) => Entry.parse(entry))).toEqual(entries);
    expect(entries.map((entry) => entry.text).join('')).toContain(reply);
    expect(usage.costUsd).toBeNull();
    expect(usage.tokens).toEqual(tokensOf(structured ? 3 : 0));
  });

  test('a usage limit is named, and what came before it is counted', async () => {
    const { failure, usage } = await play('usage-limit');
    expect(failure).toMatchObject({ code: 'agent.usage_limit', detail: expect.stringMatching(/limit/) });
    expect(usage.tokens).toEqual(tokensOf(structured ? 1 : 0));
  });

  test("any other error fails the run in the model's words", async () => {
    const { failure } = await play('bad-request');
    expect(failure).toMatchObject({ code: 'agent.failed', detail: expect.stringContaining('no such turn') });
  });

  test('a refused key fails the run', async () => {
    const { failure } = await play('refused-key');
    expect(failure.code).toBe(structured ? 'agent.not_signed_in' : 'agent.failed');
  });

  if (!structured) return;

  test('thinking, text, tools and usage each get their own entry', async () => {
    const { entries, usage } = await play('edit');
    expect(entries).toMatchObject([
      { type: 'thinking', text: 'The file is missing.' },
      { type: 'text', text: 'I will add it.' },
      { type: 'tool_call', summary: '/sluice/work/hi.txt', text: expect.stringContaining('héllo') },
      { type: 'tool_result', id: entries[2].id, failed: false },
      { type: 'tool_call', summary: 'cat hi.txt; exit 3' },
      { type: 'tool_result', id: entries[4].id, failed: true, text: expect.stringContaining('héllo') },
      { type: 'text', text: 'Added the\u2028greeting.' },
      { type: 'usage', usage },
    ]);
    expect(usage.model).toMatch(/^(claude|gpt)-/);
  });
}
