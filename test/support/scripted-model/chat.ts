import { toolOf } from './tools.ts';

const error = (status, details, headers = {}) => ({ status, headers, body: { error: details } });

const textOf = (content) =>
  typeof content === 'string' ? content : (content ?? []).flatMap((part) => part.text ?? []).join('\n');

/** OpenAI's Chat Completions wire. */
export const chat = {
  errors: {
    refused_key: error(401, { code: 'invalid_api_key', message: 'Incorrect API key provided.' }),
    bad_request: error(400, { type: 'invalid_request_error', message: 'The script has no such turn.' }),
    usage_limit: error(
      429,
      {
        type: 'insufficient_quota',
        code: 'insufficient_quota',
        message: 'You exceeded your current quota. The usage limit has been reached.',
      },
      { 'retry-after': '3600' },
    ),
  },

  read({ messages }) {
    const texts = (wanted) =>
      messages.filter(({ role }) => role === wanted).map(({ content }) => textOf(content));
    return { prompt: texts('user').join('\n'), toolResults: texts('tool') };
  },

  *reply(turn, { body, id, tokens }) {
    const chunk = { id: `chatcmpl-${id}`, object: 'chat.completion.chunk', created: 1, model: body.model };
    const step = (delta, finish_reason = null) => ({
      ...chunk,
      choices: [{ index: 0, delta, finish_reason }],
    });
    const tool = toolOf(turn, body.tools?.map((each) => each.function?.name) ?? []);

    yield step({ role: 'assistant' });
    if (turn.thinking) yield step({ reasoning_content: turn.thinking });
    if (turn.text) yield step({ content: turn.text });
    if (tool) {
      const call = { name: tool.name, arguments: JSON.stringify(tool.input) };
      yield step({ tool_calls: [{ index: 0, id: `call_${id}`, type: 'function', function: call }] });
    }
    yield step({}, tool ? 'tool_calls' : 'stop');
    const input = tokens.input + tokens.cacheRead;
    const usage = {
      prompt_tokens: input,
      prompt_tokens_details: { cached_tokens: tokens.cacheRead },
      completion_tokens: tokens.output,
      total_tokens: input + tokens.output,
    };
    yield { ...chunk, choices: [], usage };
  },
  lastLine: 'data: [DONE]\n\n',
  lacks: { cacheWrite: 0 },
};
