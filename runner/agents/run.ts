import type { Writable } from 'node:stream';
import type { Entry, Usage } from '../../core/protocol/transcript.ts';
import { linkModel } from '../metering/model-link.ts';
import type { ModelRoute } from '../network/gateway.ts';
import { openGateway } from '../network/open-gateway.ts';
import type { Mount } from '../sandbox/sandbox.ts';
import type { AgentRequest, AgentResult } from './agent.ts';
import { bounded, boundedUsage, relayOutput } from './bounds.ts';
import { type Ending, judge } from './judge.ts';
import type { Mailbox } from './mailbox.ts';

const MAX_STDERR_CHARS = 3000;

/** A running agent, as its adapter sees it. */
export interface Session {
  prompt: string;
  mailbox: Mailbox;
  stdin: Writable;
  stdout: AsyncIterable<string>;
  emit(entry: Entry): void;
  /** Kills the agent. Its output then ends. */
  stop(): void;
}

/** The agent's own account of its run. */
export interface Report {
  ending: Ending;
  reply: string;
  usage: Usage;
  /** The id by which a later run can resume it. */
  conversation?: string;
}

export interface Launch {
  command: string[];
  env: Record<string, string>;
  readOnly: Mount[];
  model?: ModelRoute;
  /** Writes the prompt, and reads the output to its end. */
  converse(session: Session): Promise<Report>;
}

/** The one way in which an agent is started: in the sandbox, behind a gateway of its own. */
export async function runAgent(request: AgentRequest, launch: Launch): Promise<AgentResult> {
  const { prompt, confinement } = request;
  const emit = (entry: Entry) => request.emit(bounded(entry));
  const stopper = new AbortController();
  const stop = () => stopper.abort();

  const link = launch.model && (await linkModel(launch.model, request.metering, stop));
  const model = link?.route;

  const gateway = await openGateway({ registries: request.access === 'write', allow: request.allow, model });
  try {
    const { stdin, stdout, stderr, exited } = request.sandbox.start(launch.command, {
      ...confinement,
      readOnly: [...confinement.readOnly, ...launch.readOnly],
      env: launch.env,
      gateway,
      signal: AbortSignal.any([confinement.signal, stopper.signal]),
    });
    const [report, stderrTail, exitCode] = await Promise.all([
      launch.converse({
        prompt,
        mailbox: request.mailbox,
        stdin,
        stdout: stdout.setEncoding('utf8'),
        emit,
        stop,
      }),
      relayOutput(stderr.setEncoding('utf8'), emit, MAX_STDERR_CHARS),
      exited,
    ]);
    const seen = await link?.close();
    return {
      failure: seen?.stoppedFor ?? judge({ ...report, exitCode, stderr: stderrTail, refusal: seen?.refusal }),
      reply: report.reply,
      usage: boundedUsage({ ...report.usage, tokens: seen?.tokens ?? report.usage.tokens }),
      refusedHosts: gateway.refused(),
    };
  } finally {
    // After an error the agent would otherwise run on unwatched.
    stop();
    await gateway.close();
  }
}
