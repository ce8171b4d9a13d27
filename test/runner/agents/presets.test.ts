import { expect, onTestFinished, test, vi } from 'vitest';
import { startScriptedModel } from '../../support/scripted-model.ts';
import { configured, program, runInSandbox } from './harness.ts';

const text = (words) => ({ type: 'text', text: words });
const BODY = {
  system: 'First.',
  messages: [
    { role: 'user', content: 'Héllo' },
    { role: 'system', content: [text('Later.')] },
  ],
  output_config: { effort: 'max' },
};
const HOISTED = { ...BODY, system: [text('First.'), text('Later.')], messages: BODY.messages.slice(0, 1) };

const CALLER = `node -e 'fetch(process.env.ANTHROPIC_BASE_URL + "/v1/messages", {
  method: "POST", body: fs.readFileSync("body") }).then((answer) => answer.text())'`;

test.each([
  ['zai', BODY],
  ['openrouter', HOISTED],
  ['ollama', HOISTED],
  ['muse', { ...BODY, output_config: { effort: 'xhigh' } }],
])("%s gets a request in the shape that it takes, and never the user's Anthropic key", async (kind, body) => {
  const model = await startScriptedModel([{ turns: [{ text: 'Hi.' }] }]);
  onTestFinished(() => model.close());
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv('ANTHROPIC_API_KEY', 'made-up-anthropic-key');
  for (const name of ['ZAI_API_KEY', 'OPENROUTER_API_KEY', 'MODEL_API_KEY']) vi.stubEnv(name, model.key);

  const agent = configured({ kind, path: program(CALLER), baseUrl: model.url, model: 'some-model' });
  await runInSandbox(agent, { files: { body: JSON.stringify(BODY) } });
  const [request] = model.requests;
  expect(request.body).toEqual(body);
  expect(request.headers.authorization).toBe(kind === 'ollama' ? undefined : `Bearer ${model.key}`);
  expect(JSON.stringify(request.headers)).not.toContain('anthropic-key');
});
