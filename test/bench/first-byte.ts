import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { configured, runInSandbox } from '../runner/agents/harness.ts';
import { startScriptedModel } from '../support/scripted-model.ts';
import { median } from './measure.ts';

/** Prints the median time to a streamed reply's first byte, for a request of 100 KB. */
const CLIENT = `(async () => {
  const body = JSON.stringify({ model: 'any', messages: [{ role: 'user', content: 'x'.repeat(100_000) }] });
  const times = [];
  for (let call = 0; call < 200; call++) {
    const startedAt = performance.now();
    const options = { method: 'POST', body, headers: { 'x-api-key': process.env.MODEL_KEY } };
    const reader = (await fetch(process.env.SLUICE_MODEL_URL + '/v1/messages', options)).body.getReader();
    await reader.read();
    times.push(performance.now() - startedAt);
    while (!(await reader.read()).done);
  }
  console.log(times.sort((a, b) => a - b)[100]);
})()`;

export async function firstByte() {
  const model = await startScriptedModel([{ turns: [{ text: 'Done.' }] }]);
  process.env.MODEL_KEY = model.key;
  const agent = configured({
    kind: 'command',
    command: ['node', '-e', CLIENT],
    baseUrl: model.url,
    apiKeyEnv: 'MODEL_KEY',
  });
  const env = { ...process.env, SLUICE_MODEL_URL: model.url };
  try {
    const added = [];
    for (let round = 0; round < 5; round++) {
      const direct = await promisify(execFile)('node', ['-e', CLIENT], { env });
      added.push(Number((await runInSandbox(agent)).reply) - Number(direct.stdout));
    }
    const work = "What the proxy adds to a reply's first byte";
    return [{ work, unit: 'ms', ours: median(added), peer: 'the budget', theirs: 5, target: 1 }];
  } finally {
    await model.close();
  }
}
