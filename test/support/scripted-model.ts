import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { messages } from './scripted-model/messages.ts';
import { responses } from './scripted-model/responses.ts';

const WIRES = { '/v1/messages': messages, '/v1/responses': responses };

/** What each reply costs. Every figure differs, so that a mixed-up bucket shows. */
export const TOKENS_PER_REPLY = { input: 110, output: 23, cacheRead: 700, cacheWrite: 50 };

/**
 * A model on loopback that speaks Anthropic's Messages wire at `url` and OpenAI's Responses wire at `url/v1`.
 *
 * `scripts` is a list of `{ when, turns }`. A request gets the first script whose `when` (a string, a RegExp,
 * or nothing for any) is found in the user's messages, and the turn after those whose tool has answered.
 * A turn has any of `thinking` and `text`, and at most one of:
 *
 * - `shell: 'npm test'`, which runs a command;
 * - `write: { path, content }`, which creates a file with the CLI's own edit tool;
 * - `error: 'usage_limit' | 'bad_request'`;
 * - `hang: true`, which never answers.
 *
 * A turn with none of them ends the run. A request that lacks `key` is refused with 401.
 */
export async function startScriptedModel(scripts, { key = 'made-up-key' } = {}) {
  const requests = [];
  const tokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://model');
    const wire = WIRES[pathname];
    const raw = await text(request);
    if (!wire) return response.writeHead(404).end();

    const { headers } = request;
    const body = JSON.parse(raw);
    const { prompt, toolResults } = wire.read(body);
    requests.push({ path: pathname, headers, body, prompt, toolResults });

    const signedIn = headers['x-api-key'] === key || headers.authorization === `Bearer ${key}`;
    const script = scripts.find(({ when = '' }) => (when.test ? when.test(prompt) : prompt.includes(when)));
    const turn = script?.turns[toolResults.length] ?? { error: 'bad_request' };
    if (!signedIn || turn.error) {
      const refusal = wire.errors[signedIn ? turn.error : 'refused_key'];
      response.writeHead(refusal.status, { 'content-type': 'application/json', ...refusal.headers });
      return response.end(JSON.stringify(refusal.body));
    }
    if (turn.hang) return;

    for (const bucket of Object.keys(tokens)) tokens[bucket] += TOKENS_PER_REPLY[bucket];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of wire.reply(turn, { body, id: requests.length, tokens: TOKENS_PER_REPLY })) {
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    url,
    key,
    /** The `baseUrl` for each kind of agent. */
    baseUrl: { claude: url, codex: `${url}/v1` },
    /** Every inference request so far, as `{ path, headers, body, prompt, toolResults }`. */
    requests,
    /** The sum of what it has reported so far. */
    tokens,
    close() {
      server.closeAllConnections();
      return server[Symbol.asyncDispose]();
    },
  };
}
