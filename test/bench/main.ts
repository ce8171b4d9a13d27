import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { isolate } from '../support/environment.ts';
import { agentStep } from './agent-step.ts';
import { approvalPage } from './approval-page.ts';
import { diagnostics } from './diagnostics.ts';
import { durableStep } from './durable-step.ts';
import { firstByte } from './first-byte.ts';
import { largeDiff } from './large-diff.ts';
import { largeInbox } from './large-inbox.ts';
import { liveOutput } from './live-output.ts';
import { longTranscript } from './long-transcript.ts';
import { agentRuns, criticalPath, promptSize } from './planned-work.ts';
import { readyWorktree } from './ready-worktree.ts';
import { restart } from './restart.ts';
import { rowsWritten } from './rows-written.ts';
import { sandboxStart } from './sandbox-start.ts';
import { warnings } from './warnings.ts';
import { wholeTask } from './whole-task.ts';

const benchmarks = {
  'whole-task': wholeTask,
  'durable-step': durableStep,
  'agent-step': agentStep,
  'first-byte': firstByte,
  'rows-written': rowsWritten,
  'agent-runs': agentRuns,
  'prompt-size': promptSize,
  'critical-path': criticalPath,
  restart,
  diagnostics,
  warnings,
  'sandbox-start': sandboxStart,
  'ready-worktree': readyWorktree,
  'live-output': liveOutput,
  'long-transcript': longTranscript,
  'approval-page': approvalPage,
  'large-diff': largeDiff,
  'large-inbox': largeInbox,
};
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(benchmarks);

// The CLI is timed on the Node that the user starts it with.
const node = process.env.SLUICE_SYSTEM_NODE ?? process.execPath;
const root = mkdtempSync(join(tmpdir(), 'sl-'));
isolate(root);

const round = (value) => Number(value.toPrecision(3));
console.log(`Medians, side by side, on ${availableParallelism()} cores.\n`);
console.log('| Work | Sluice | Against | Ratio | Target |\n|---|---|---|---|---|');
try {
  for (const name of wanted) {
    for (const { work, unit, ours, peer, theirs, target } of await benchmarks[name]({ node })) {
      const verdict = `${target}×, ${ours / theirs <= target ? 'met' : 'missed'}`;
      console.log(
        `| ${work} | ${round(ours)} ${unit} | ${peer}, ${round(theirs)} ${unit} | ${(ours / theirs).toPrecision(2)}× | ${verdict} |`,
      );
    }
  }
} finally {
  rmSync(root, { recursive: true, force: true, maxRetries: 5 });
}
