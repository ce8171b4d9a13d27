import { join } from 'node:path';
import { scratch } from '../../support/scratch.ts';
import { MODELS } from './contract.ts';
import { configured, program, runInSandbox } from './harness.ts';

/**
 * Runs a stand-in for a CLI in the real sandbox. It prints `lines` and, like the real one, exits only once
 * its input ends. What it was sent is in `stdin.txt` in the worktree.
 */
export function replay(kind, { lines, exitCode, waits = true }, config = {}) {
  const folder = scratch({ stdout: lines.join('\n').concat('\n') });
  const path = program(`cat ${join(folder, 'stdout')}; ${waits ? 'cat > stdin.txt;' : ''} exit ${exitCode}`);
  const launch =
    kind === 'acp' ? { command: [path], baseUrl: 'http://127.0.0.1:9' } : { path, model: MODELS[kind] };
  if (kind === 'opencode' || kind === 'copilot') launch.baseUrl = 'http://127.0.0.1:9';
  process.env.REPLAY_KEY = 'made-up-key';
  return runInSandbox(configured({ kind, ...launch, read: [folder], apiKeyEnv: 'REPLAY_KEY', ...config }));
}
