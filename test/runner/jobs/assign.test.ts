import { expect, test, vi } from 'vitest';
import { parseRunnerConfig } from '../../../runner/config/runner-config.ts';
import { assign } from '../../../runner/jobs/assign.ts';
import { program } from '../agents/harness.ts';

test('a step that needs vision goes only to an agent that has it', async () => {
  vi.stubEnv('KEY', 'made-up-key');
  const agents = {
    blind: { kind: 'command', command: ['true'] },
    sighted: { kind: 'claude', path: program('echo 99.0.0'), apiKeyEnv: 'KEY' },
  };
  const given = (fallback) => parseRunnerConfig(Buffer.from(JSON.stringify({ agents, fallback })));

  expect((await assign(given(['sighted']), { agent: 'blind' })).info.name).toBe('blind');
  expect((await assign(given(['sighted']), { agent: 'blind', vision: true })).info.name).toBe('sighted');
  await expect(assign(given([]), { agent: 'blind', vision: true })).rejects.toThrow('sees images');
});
