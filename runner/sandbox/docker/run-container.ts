import type { Duplex } from 'node:stream';
import type { Container, ContainerCreateOptions } from 'dockerode';
import type { Limits } from '../limits.ts';
import { firstExcess } from '../sample-usage.ts';
import type { SandboxedProcess } from '../sandbox.ts';
import { type Exit, type Streams, startLater } from '../start-later.ts';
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

/** With `StdinOnce`, the end of the runner's input is the end of the command's. */
const STREAMS = {
  OpenStdin: true,
  StdinOnce: true,
  AttachStdin: true,
  AttachStdout: true,
  AttachStderr: true,
};

export function runContainer(launch: Launch): SandboxedProcess {
  return startLater((streams) => createRunAndRemove(launch, streams), launch.limits, launch.signal);
}

async function createRunAndRemove(launch: Launch, streams: Streams): Promise<Exit> {
  const { engine, options } = launch;
  const container = await create(launch);
  const dismissWatchdog = removeIfRunnerDies(options.name, engine.socket, launch.socat);
  try {
    const excess = await run(container, streams, launch);
    const { ExitCode, OOMKilled } = (await container.inspect()).State;
    return { code: ExitCode, excess: OOMKilled ? 'memoryGb' : excess };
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

/** Gives the limit that sampling killed it for, if any. */
async function run(container: Container, streams: Streams, launch: Launch): Promise<Exit['excess']> {
  const { engine, signal } = launch;
  const attachment = { hijack: true, stream: true, stdin: true, stdout: true, stderr: true };
  const connection = (await container.attach(attachment)) as Duplex;
  const drained = new Promise((resolve) => connection.on('error', resolve).on('end', resolve));
  container.modem.demuxStream(connection, streams.stdout, streams.stderr);
  streams.stdin.pipe(connection);
  // The engine refuses to kill a container that has just ended by itself.
  const kill = () => container.kill().catch(() => {});
  const sampling = new AbortController();
  let excess: Exit['excess'];
  try {
    await container.start();
    if (signal.aborted) void kill();
    signal.addEventListener('abort', kill);
    if (Object.values(engine.enforcement).includes('sampling')) {
      sample(container, launch, sampling.signal).then(
        (limit) => {
          excess = limit;
          return kill();
        },
        () => {},
      );
    }
    await Promise.all([container.wait(), drained]);
    return excess;
  } finally {
    sampling.abort();
    signal.removeEventListener('abort', kill);
    connection.destroy();
  }
}

async function sample(
  container: Container,
  { options, limits }: Launch,
  signal: AbortSignal,
): Promise<keyof Limits> {
  const { Pid } = (await container.inspect()).State;
  const inMemory = ['/dev/shm', ...Object.keys(options.HostConfig?.Tmpfs ?? {})];
  return firstExcess(`/proc/${Pid}/root`, inMemory, limits, signal);
}
