import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Duplex } from 'node:stream';
import { KILLED } from '../entry-script.ts';
import { onlyPipes } from '../inherited-descriptors.ts';
import type { Limits } from '../limits.ts';
import type { Exit, Streams } from '../start-later.ts';
import { ifRunnerDies } from '../watchdog.ts';
import { firstFamilyExcess, killFamily } from './family.ts';
import type { Stage } from './stage.ts';

/** How long a process that escaped the killing may keep the output open. */
const LINGER_MS = 1000;

/** Runs the library's shell command to its end, and then kills what it left. */
export async function runWrapped(
  wrapped: string,
  stage: Stage,
  streams: Streams,
  limits: Limits,
  signal: AbortSignal,
): Promise<Exit> {
  const child = spawn('/bin/sh', ['-c', `exec ${wrapped}`], {
    // These programs run before the confinement begins, so no variable of the job may steer them.
    env: { PATH: '/usr/bin:/bin' },
    cwd: '/',
    detached: true,
    stdio: onlyPipes(3),
  });
  await once(child, 'spawn');
  const leader = Number(child.pid);
  const dismissWatchdog = ifRunnerDies('kill -s KILL -- "-$1"; /bin/rm -rf "$2"', [
    String(leader),
    stage.folder,
  ]);

  const [stdin, stdout, stderr] = child.stdio as unknown as [Duplex, Duplex, Duplex];
  for (const stream of [stdin, stdout, stderr]) stream.on('error', () => {});
  streams.stdin.pipe(stdin);
  const outputs = [
    [stdout, streams.stdout],
    [stderr, streams.stderr],
  ] as const;
  for (const [from, to] of outputs) from.pipe(to, { end: false });
  const closed = once(child, 'close');

  const kill = () => killFamily(leader);
  if (signal.aborted) void kill();
  signal.addEventListener('abort', kill);
  const sampling = new AbortController();
  let excess: keyof Limits | undefined;
  firstFamilyExcess(leader, limits, sampling.signal).then(
    (limit) => {
      excess = limit;
      return kill();
    },
    () => {},
  );

  const [code] = await once(child, 'exit');
  sampling.abort();
  signal.removeEventListener('abort', kill);
  await kill();
  dismissWatchdog();

  // The rest is taken at once, so that a slow reader loses nothing to the deadline.
  for (const [from, to] of outputs)
    from
      .unpipe()
      .on('data', (chunk) => to.write(chunk))
      .resume();
  const deadline = setTimeout(() => {
    for (const [from] of outputs) from.destroy();
  }, LINGER_MS);
  await closed;
  clearTimeout(deadline);
  return { code: code ?? KILLED, excess };
}
