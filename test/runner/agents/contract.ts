import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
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

/** The model to ask for, where a CLI has no default or would ask a second model which to use. */
export const MODELS = {
  gemini: 'gemini-2.5-pro',
  opencode: 'some-model',
  qwen: 'some-model',
  copilot: 'some-model',
};

/** The others say nothing of a limit or a refused key, or are stopped by the gateway before they can. */
export const isReplayed = (kind, scenario) =>
  ['claude', 'codex', 'command'].includes(kind) || ['edit', 'bad-request'].includes(scenario);

/** These print no counts, so only the gateway's meter has them. */
const UNCOUNTED = ['command', 'copilot'];

/**
 * What every agent does. `play(scenario)` gives the result of a run and its entries. `isReal` says that a
 * real program talks to the scripted model, and not that a recording is replayed.
 */
export function agentContract(play, { kind, isReal = false }) {
  const tokensOf = (replies) => {
    const each = { ...TOKENS_PER_REPLY, ...(!['claude', 'codex'].includes(kind) && { cacheWrite: 0 }) };
    const counted = isReal || !UNCOUNTED.includes(kind) ? replies : 0;
    return Object.fromEntries(Object.entries(each).map(([bucket, count]) => [bucket, count * counted]));
  };

  test('a finished run gives its reply, its tokens and a valid transcript', async () => {
    const { failure, reply, entries, usage, refusedHosts, worktree } = await play('edit');
    expect({ failure, reply, refusedHosts }).toEqual({
      failure: null,
      reply: 'Added the\u2028greeting.',
      refusedHosts: [],
    });
    expect(entries.map((entry) => Entry.parse(entry))).toEqual(entries);
    expect(entries.map((entry) => entry.text).join('')).toContain(reply);
    expect(usage.costUsd).toBeNull();
    expect(usage.tokens).toEqual(tokensOf(3));
    if (isReal) {
      expect(readdirSync(worktree)).toEqual(['hi.txt']);
      expect(readFileSync(join(worktree, 'hi.txt'), 'utf8')).toBe('héllo\n');
    }
    if (kind === 'command') return;

    // Gemini prints no thinking, and Gemini and ACP call a command that ran a success, whatever its exit code.
    const said = entries
      .filter(({ type }) => !['output', 'thinking', 'usage'].includes(type))
      .filter(({ text }) => kind !== 'acp' || !text.startsWith('Info: '));
    const failed = ['gemini', 'acp'].includes(kind) ? expect.any(Boolean) : true;
    expect(said).toMatchObject([
      { type: 'text', text: 'I will add it.' },
      { type: 'tool_call', summary: '/sluice/work/hi.txt', text: expect.stringContaining('héllo') },
      { type: 'tool_result', id: said[1].id, failed: false },
      { type: 'tool_call', summary: 'cat hi.txt; exit 3' },
      { type: 'tool_result', id: said[3].id, failed, text: expect.stringContaining('héllo') },
      { type: 'text', text: 'Added the\u2028greeting.' },
    ]);
    if (kind !== 'gemini') expect(entries).toContainEqual({ type: 'thinking', text: 'The file is missing.' });
  });

  test("any other error fails the run in the model's words", async () => {
    const { failure } = await play('bad-request');
    expect(failure.detail).toContain('no such turn');
  });

  if (!isReal && !isReplayed(kind, 'usage-limit')) return;

  test('a usage limit is named, and what came before it is counted', async () => {
    const { failure, usage } = await play('usage-limit');
    expect(failure).toMatchObject({ code: 'agent.usage_limit', detail: expect.stringMatching(/limit/) });
    expect(usage.tokens).toEqual(tokensOf(1));
  });

  test('a refused key fails the run', async () => {
    const { failure } = await play('refused-key');
    expect(failure.code).toMatch(kind === 'command' ? /^agent\./ : 'agent.not_signed_in');
  });
}
