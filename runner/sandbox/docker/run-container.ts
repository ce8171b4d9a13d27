import { type Duplex, PassThrough } from 'node:stream';
import type { Container, ContainerCreateOptions } from 'dockerode';
import { didNotStart, followStartup, KILLED } from '../entry-script.ts';
import { type Limits, overLimit } from '../limits.ts';
import type { SandboxedProcess } from '../sandbox.ts';
import type { Engine } from './engine.ts';
import { type Image, importImage } from './image.ts';
import { removeIfRunnerDies } from './orphans.ts';

interface Launch {
  engine: Engine;
  socat: string;
  image: Image;
  options: ContainerCreateOptions & { name: string };
  limits: Limits;
  signal: AbortSignal;
}

type Streams = Record<'stdin' | 'stdout' | 'stderr', PassThrough>;

/** With `StdinOnce`, the end of the runner's input is the end of the command's. */
const STREAMS = {
  OpenStdin: true,
  StdinOnce: true,
  AttachStdin: true,
  AttachStdout: true,
  AttachStderr: true,
};

export function runContainer(launch: Launch): SandboxedProcess {
  const streams = { stdin: new PassThrough(), stdout: new PassThrough(), stderr: new PassThrough() };
  // Writing after the command has gone is harmless.
  streams.stdin.on('error', () => {});
  const startup = followStartup(streams.stderr);
  let lastWords: string | undefined;

  const exited = createRunAndRemove(launch, streams)
    .finally(() => {
      streams.stdin.unpipe().resume();
      streams.stdout.end();
      streams.stderr.end();
    })
    .catch((error: Error) => didNotStart(error.message))
    .then(async ({ ExitCode, OOMKilled }) => {
      if (OOMKilled) lastWords = overLimit(launch.limits, 'memoryGb');
      const complaint = await startup.complaint;
      if (complaint === null) return ExitCode;
      return launch.signal.aborted ? KILLED : didNotStart(complaint);
    })
    .finally(() => startup.end(lastWords));
  // A caller reads the output first, and a failure that waits for it must not bring the runner down.
  exited.catch(() => {});

  return { stdin: streams.stdin, stdout: streams.stdout, stderr: startup.stderr, exited };
}

async function createRunAndRemove(
  launch: Launch,
  streams: Streams,
): Promise<{ ExitCode: number; OOMKilled: boolean }> {
  const { engine, options, signal } = launch;
  if (signal.aborted) return { ExitCode: KILLED, OOMKilled: false };
  const container = await create(launch);
  const dismissWatchdog = removeIfRunnerDies(options.name, engine.socket, launch.socat);
  try {
    await run(container, streams, signal);
    return (await container.inspect()).State;
  } finally {
    // What cannot be removed now is an orphan at the next start.
    await container.remove({ force: true }).catch(() => {});
    dismissWatchdog();
  }
}

/** The image is missing at first, and again after `docker system prune --all`. */
function create({ engine: { client }, image, options }: Launch): Promise<Container> {
  const attempt = () => client.createContainer({ ...options, ...STREAMS });
  return attempt().catch(async (error) => {
    if (error.statusCode !== 404) throw error;
    await importImage(client, image);
    return attempt();
  });
}

async function run(container: Container, streams: Streams, signal: AbortSignal): Promise<void> {
  const attachment = { hijack: true, stream: true, stdin: true, stdout: true, stderr: true };
  const connection = (await container.attach(attachment)) as Duplex;
  const drained = new Promise((resolve) => connection.on('error', resolve).on('end', resolve));
  container.modem.demuxStream(connection, streams.stdout, streams.stderr);
  streams.stdin.pipe(connection);
  // The engine refuses to kill a container that has just ended by itself.
  const kill = () => container.kill().catch(() => {});
  try {
    await container.start();
    if (signal.aborted) void kill();
    signal.addEventListener('abort', kill);
    await Promise.all([container.wait(), drained]);
  } finally {
    signal.removeEventListener('abort', kill);
    connection.destroy();
  }
}
