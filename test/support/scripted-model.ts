import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { chat } from './scripted-model/chat.ts';
import { gemini } from './scripted-model/gemini.ts';
import { messages } from './scripted-model/messages.ts';
import { responses } from './scripted-model/responses.ts';

const WIRES = { '/v1/messages': messages, '/v1/responses': responses, '/v1/chat/completions': chat };
const GEMINI_PATH = /^\/v1beta\/models\/(.+):streamGenerateContent$/;

/** What each reply costs. Every figure differs, so that a mixed-up bucket shows. Chat and Gemini have no cache writes. */
export const TOKENS_PER_REPLY = { input: 110, output: 23, cacheRead: 700, cacheWrite: 50 };

/** Google's client cannot read a bare U+2028. */
const serialize = (event) => JSON.stringify(event).replaceAll('\u2028', '\\u2028');

/**
 * A model on loopback that speaks the Messages and Gemini wires at `url`, and Responses and Chat at `url/v1`.
 *
 * `scripts` is a list of `{ when, turns }`. A request gets the first script whose `when` (a string, a RegExp,
 * or nothing for any) is found in the user's messages, and the turn after those whose tool has answered.
 * A turn has any of `thinking` and `text`, and at most one of:
 *
 * - `shell: 'npm test'`, which runs a command;
 * - `write: { path, content }`, which creates a file with the CLI's own edit tool;
 * - `read: path`, which reads one with the CLI's own tool, on the Chat and Gemini wires;
 * - `error: 'usage_limit' | 'bad_request'`;
 * - `hang: true`, which never answers.
 *
 * A turn with none of them ends the run. With `after`, it waits for what that function returns.
 * A request that lacks `key` is refused with 401.
 */
export async function startScriptedModel(scripts, { key = 'made-up-key' } = {}) {
  const requests = [];
  const tokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://model');
    const modelInPath = GEMINI_PATH.exec(pathname)?.[1];
    const wire = modelInPath ? gemini : WIRES[pathname];
    const raw = await text(request);
    if (!wire) return response.writeHead(404).end();

    const { headers } = request;
    const body = JSON.parse(raw);
    const { prompt, toolResults } = wire.read(body);
    const model = modelInPath ?? body.model;
    requests.push({ path: pathname, headers, body, model, prompt, toolResults });

    const signedIn =
      [headers['x-api-key'], headers['x-goog-api-key']].includes(key) ||
      headers.authorization === `Bearer ${key}`;
    const script = scripts.find(({ when = '' }) => (when.test ? when.test(prompt) : prompt.includes(when)));
    const turn = script?.turns[toolResults.length] ?? { error: 'bad_request' };
    if (!signedIn || turn.error) {
      const refusal = wire.errors[signedIn ? turn.error : 'refused_key'];
      response.writeHead(refusal.status, { 'content-type': 'application/json', ...refusal.headers });
      return response.end(JSON.stringify(refusal.body));
    }
    if (turn.hang) return;
    await turn.after?.();

    const cost = { ...TOKENS_PER_REPLY, ...wire.lacks };
    for (const bucket of Object.keys(tokens)) tokens[bucket] += cost[bucket];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of wire.reply(turn, { body, model, id: requests.length, tokens: cost })) {
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${serialize(event)}\n\n`);
    }
    response.end(wire.lastLine);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    url,
    key,
    /** The `baseUrl` for each kind of agent. */
    baseUrl: {
      claude: url,
      gemini: url,
      ...Object.fromEntries(
        ['codex', 'opencode', 'qwen', 'copilot', 'acp'].map((kind) => [kind, `${url}/v1`]),
      ),
    },
    /** Every inference request so far, as `{ path, headers, body, model, prompt, toolResults }`. */
    requests,
    /** The sum of what it has reported so far. */
    tokens,
    close() {
      server.closeAllConnections();
      return server[Symbol.asyncDispose]();
    },
  };
}
