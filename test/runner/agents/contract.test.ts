import { describe } from 'vitest';
import { agentContract } from './contract.ts';
import { configured, program, runInSandbox } from './harness.ts';
import { RECORDED, readRecording } from './recording.ts';
import { replay } from './replay.ts';

describe.each(RECORDED)('%s, replayed', (kind) => {
  // The model's address is never called. It only says that this is not the CLI's own provider.
  const config = { baseUrl: 'http://127.0.0.1:9' };
  agentContract((scenario) => replay(kind, readRecording(kind, scenario), config), { kind });
});

describe.each([
  ['amp', 'claude'],
  ['grok', 'acp'],
  ['antigravity', 'acp'],
  ['zai', 'claude'],
])('%s, replaying %s, whose format it shares', (kind, like) => {
  const config = { baseUrl: 'http://127.0.0.1:9' };
  agentContract((scenario) => replay(kind, readRecording(like, scenario), config), { kind: like });
});

describe('command', () => {
  const scripts = {
    edit: "echo héllo > hi.txt; echo 'Added the\u2028greeting.'",
    'usage-limit': 'echo "You\'ve hit your limit · resets 3pm"',
    'refused-key': 'echo "401 Unauthorized" >&2; exit 1',
    'bad-request': 'echo "The script has no such turn." >&2; exit 1',
  };
  const play = (scenario) =>
    runInSandbox(configured({ kind: 'command', command: [program(scripts[scenario])] }));
  agentContract(play, { kind: 'command' });
});
