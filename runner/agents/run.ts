import type { Readable } from 'node:stream';
import { type Failure, failure } from '../../core/protocol/reasons.ts';
import { keepEnd } from '../../core/protocol/text.ts';
import type { Entry, Usage } from '../../core/protocol/transcript.ts';
import type { ModelRoute } from '../network/gateway.ts';
import { openGateway } from '../network/open-gateway.ts';
import type { Mount } from '../sandbox/sandbox.ts';
import type { AgentRequest, AgentResult } from './agent.ts';
import { bounded, outputEntries, Tail } from './bounds.ts';

const MAX_STDERR_CHARS = 3000;

export const UNKNOWN_USAGE: Usage = {
  model: null,
  tokens: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
  costUsd: null,
};

/** The agent's own account of its run. */
export interface Report {
  /** `unfinished` if it stopped without saying how the run ended. */
  ending: 'succeeded' | 'unfinished' | Failure;
  reply: string;
  usage: Usage;
}

export interface Launch {
  command: string[];
  env: Record<string, string>;
  readOnly: Mount[];
  model?: ModelRoute;
  /** Reads standard output to its end. */
  follow(stdout: AsyncIterable<string>, emit: (entry: Entry) => void): Promise<Report>;
}

/** The one way in which an agent is started: in the sandbox, behind a gateway of its own. */
export async function runAgent(request: AgentRequest, launch: Launch): Promise<AgentResult> {
  const { confinement } = request;
  const emit = (entry: Entry) => request.emit(bounded(entry));
  const gateway = await openGateway({
    registries: request.access === 'write',
    allow: request.allow,
    model: launch.model,
  });
  const finished = new AbortController();
  try {
    const child = request.sandbox.start(launch.command, {
      ...confinement,
      readOnly: [...confinement.readOnly, ...launch.readOnly],
      env: launch.env,
      gateway,
      signal: AbortSignal.any([confinement.signal, finished.signal]),
    });
    child.stdin.end(request.prompt);
    const [report, stderr, exitCode] = await Promise.all([
      launch.follow(child.stdout.setEncoding('utf8'), emit),
      followStderr(child.stderr, emit),
      child.exited,
    ]);
    return {
      failure: judge(report, exitCode, stderr),
      reply: report.reply,
      usage: report.usage,
      refusedHosts: gateway.refused(),
    };
  } finally {
    // If reading failed, the agent would otherwise run on unwatched.
    finished.abort();
    await gateway.close();
  }
}

async function followStderr(stderr: Readable, emit: (entry: Entry) => void): Promise<string> {
  const tail = new Tail(MAX_STDERR_CHARS);
  for await (const text of stderr.setEncoding('utf8')) {
    tail.add(text);
    for (const entry of outputEntries(text)) emit(entry);
  }
  return tail.text;
}

function judge({ ending, reply }: Report, exitCode: number, stderr: string): Failure | null {
  if (typeof ending === 'object') return ending;
  const lastWords = stderr.trim() || keepEnd(reply, MAX_STDERR_CHARS);
  if (exitCode !== 0) return failure('agent.failed', `it exited with code ${exitCode}`, lastWords);
  if (ending === 'unfinished') return failure('agent.failed', 'it stopped without a result', lastWords);
  return null;
}
