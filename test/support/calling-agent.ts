/**
 * An agent that calls its model for real, through the proxy: once, or as often as its request says with
 * `calls=N`. It writes a file first, and ignores what the model answers.
 */
export function callingAgent(model, { asks = 'claude-sonnet-4-5', ...more } = {}) {
  const script = `
    const fs = require('node:fs');
    const prompt = fs.readFileSync(0, 'utf8');
    try { fs.appendFileSync('work.txt', 'line\\n'); } catch {}
    (async () => {
      for (let left = Number(/calls=(\\d+)/.exec(prompt)?.[1] ?? 1); left > 0; left--) {
        const body = JSON.stringify({ model: '${asks}', messages: [{ role: 'user', content: prompt }] });
        await (await fetch(process.env.SLUICE_MODEL_URL + '/v1/messages', { method: 'POST', body })).text();
      }
      console.log('Added a line. It went well.');
    })();`;
  return {
    kind: 'command',
    command: ['node', '-e', script],
    baseUrl: model.url,
    apiKeyEnv: 'MODEL_KEY',
    ...more,
  };
}
