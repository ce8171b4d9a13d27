import { posix } from 'node:path';
import { INSIDE } from '../../../runner/sandbox/sandbox.ts';

const error = (status, type, message, headers = {}) => ({
  status,
  headers,
  body: { type: 'error', error: { type, message } },
});

const blocksOf = (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content);
const textOf = (content) =>
  blocksOf(content)
    .flatMap((block) => block.text ?? [])
    .join('\n');

/** Anthropic's Messages wire, with the tools of Claude Code. */
export const messages = {
  errors: {
    refused_key: error(401, 'authentication_error', 'invalid x-api-key'),
    bad_request: error(400, 'invalid_request_error', 'The script has no such turn.'),
    usage_limit: error(429, 'rate_limit_error', "This request would exceed your account's rate limit.", {
      'anthropic-ratelimit-unified-status': 'rejected',
      'anthropic-ratelimit-unified-representative-claim': 'five_hour',
      'anthropic-ratelimit-unified-reset': String(Math.round(Date.now() / 1000) + 3600),
      'retry-after': '3600',
    }),
  },

  read(body) {
    const blocks = body.messages
      .filter(({ role }) => role === 'user')
      .flatMap(({ content }) => blocksOf(content));
    const results = blocks.filter(({ type }) => type === 'tool_result');
    return { prompt: textOf(blocks), toolResults: results.map(({ content }) => textOf(content)) };
  },

  *reply(turn, { body, id, tokens }) {
    const usage = {
      input_tokens: tokens.input,
      output_tokens: 1,
      cache_read_input_tokens: tokens.cacheRead,
      cache_creation_input_tokens: tokens.cacheWrite,
    };
    yield {
      type: 'message_start',
      message: { id: `msg_${id}`, type: 'message', role: 'assistant', model: body.model, content: [], usage },
    };
    for (const [index, [block, ...deltas]] of [...contentOf(turn, id)].entries()) {
      yield { type: 'content_block_start', index, content_block: block };
      for (const delta of deltas) yield { type: 'content_block_delta', index, delta };
      yield { type: 'content_block_stop', index };
    }
    yield {
      type: 'message_delta',
      delta: { stop_reason: toolOf(turn) ? 'tool_use' : 'end_turn' },
      usage: { output_tokens: tokens.output },
    };
    yield { type: 'message_stop' };
  },
};

function* contentOf(turn, id) {
  if (turn.thinking) {
    yield [
      { type: 'thinking', thinking: '' },
      { type: 'thinking_delta', thinking: turn.thinking },
      { type: 'signature_delta', signature: 'made-up' },
    ];
  }
  if (turn.text) {
    yield [
      { type: 'text', text: '' },
      { type: 'text_delta', text: turn.text },
    ];
  }
  const tool = toolOf(turn);
  if (tool) {
    yield [
      { type: 'tool_use', id: `toolu_${id}`, name: tool.name, input: {} },
      { type: 'input_json_delta', partial_json: JSON.stringify(tool.input) },
    ];
  }
}

function toolOf({ shell, write }) {
  if (shell) return { name: 'Bash', input: { command: shell } };
  if (!write) return undefined;
  return {
    name: 'Write',
    input: { file_path: posix.resolve(INSIDE.worktree, write.path), content: write.content },
  };
}
