import { PassThrough } from 'node:stream';
import { didNotStart, followStartup, KILLED } from './entry-script.ts';
import { type Limits, overLimit } from './limits.ts';
import type { SandboxedProcess } from './sandbox.ts';

export type Streams = Record<'stdin' | 'stdout' | 'stderr', PassThrough>;

export interface Exit {
  code: number;
  /** The limit that it was killed for passing. */
  excess?: keyof Limits;
}

/** A process whose streams can be used at once, for a back end that takes a while to `run` the entry script. */
export function startLater(
  run: (streams: Streams) => Promise<Exit>,
  limits: Limits,
  signal: AbortSignal,
): SandboxedProcess {
  const streams = { stdin: new PassThrough(), stdout: new PassThrough(), stderr: new PassThrough() };
  // Writing after the command has gone is harmless.
  streams.stdin.on('error', () => {});
  const startup = followStartup(streams.stderr);
  let lastWords: string | undefined;

  const exited = (signal.aborted ? Promise.resolve<Exit>({ code: KILLED }) : run(streams))
    .finally(() => {
      streams.stdin.unpipe().resume();
      streams.stdout.end();
      streams.stderr.end();
    })
    .catch((error: Error) => didNotStart(error.message))
    .then(async ({ code, excess }) => {
      if (excess) lastWords = overLimit(limits, excess);
      const complaint = await startup.complaint;
      if (complaint === null) return code;
      return signal.aborted ? KILLED : didNotStart(complaint);
    })
    .finally(() => startup.end(lastWords));
  // A caller reads the output first, and a failure that waits for it must not bring the runner down.
  exited.catch(() => {});

  return { stdin: streams.stdin, stdout: streams.stdout, stderr: startup.stderr, exited };
}
