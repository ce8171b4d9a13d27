const error = (status, details) => ({ status, headers: {}, body: { error: details } });

const textOf = (content) =>
  typeof content === 'string' ? content : content.flatMap((part) => part.text ?? []).join('\n');

/** OpenAI's Responses wire, with the one tool that Codex offers its default model: a JavaScript `exec`. */
export const responses = {
  errors: {
    refused_key: error(401, { code: 'invalid_api_key', message: 'Incorrect API key provided.' }),
    bad_request: error(400, { type: 'invalid_request_error', message: 'The script has no such turn.' }),
    usage_limit: error(429, {
      type: 'usage_limit_reached',
      message: 'The usage limit has been reached',
      plan_type: 'plus',
      resets_at: Math.round(Date.now() / 1000) + 3600,
    }),
  },

  read({ input }) {
    const prompts = input.filter(({ role }) => role === 'user').map(({ content }) => textOf(content));
    const results = input.filter(({ type }) => type?.endsWith('_call_output'));
    return { prompt: prompts.join('\n'), toolResults: results.map(({ output }) => textOf(output)) };
  },

  *reply(turn, { body, id, tokens }) {
    const response = { id: `resp_${id}`, model: body.model };
    yield { type: 'response.created', response };
    for (const [index, item] of [...itemsOf(turn, id)].entries()) {
      yield { type: 'response.output_item.added', output_index: index, item };
      yield { type: 'response.output_item.done', output_index: index, item };
    }
    const input = tokens.input + tokens.cacheRead + tokens.cacheWrite;
    const usage = {
      input_tokens: input,
      input_tokens_details: { cached_tokens: tokens.cacheRead, cache_write_tokens: tokens.cacheWrite },
      output_tokens: tokens.output,
      output_tokens_details: { reasoning_tokens: 3 },
      total_tokens: input + tokens.output,
    };
    yield { type: 'response.completed', response: { ...response, usage } };
  },
};

function* itemsOf(turn, id) {
  if (turn.thinking) {
    yield { type: 'reasoning', id: `rs_${id}`, summary: [{ type: 'summary_text', text: turn.thinking }] };
  }
  if (turn.text) {
    yield {
      type: 'message',
      id: `msg_${id}`,
      role: 'assistant',
      content: [{ type: 'output_text', text: turn.text }],
    };
  }
  const code = codeOf(turn);
  if (code) {
    const input = `// @exec: {"yield_time_ms": 120000}\n${code}`;
    yield { type: 'custom_tool_call', id: `ctc_${id}`, call_id: `call_${id}`, name: 'exec', input };
  }
}

function codeOf({ shell, write }) {
  if (shell) {
    return `let run = await tools.exec_command(${JSON.stringify({ cmd: shell })});
      text(run.output);
      while (run.session_id) text((run = await tools.write_stdin({ session_id: run.session_id })).output);`;
  }
  if (!write) return undefined;
  const lines = write.content.replace(/\n$/, '').replace(/^/gm, '+');
  const patch = `*** Begin Patch\n*** Add File: ${write.path}\n${lines}\n*** End Patch`;
  return `text(await tools.apply_patch(${JSON.stringify(patch)}));`;
}
