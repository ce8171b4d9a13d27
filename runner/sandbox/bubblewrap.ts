import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Duplex } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fail } from '../../core/protocol/reasons.ts';
import { GATEWAY_PORT, type Relay } from '../network/gateway.ts';
import { COMMAND_STDERR_FD, entryCommand, STARTED } from './entry-script.ts';
import { onlyPipes } from './inherited-descriptors.ts';
import { contains } from './paths.ts';
import { type Confinement, INSIDE, type Mount, type Sandbox, type SandboxedProcess } from './sandbox.ts';
import { systemOptions } from './system-view.ts';
import { findToolchains, type Toolchains } from './toolchains.ts';

/** Never root, even when the runner is: as root, tar and npm try to change owners, and agents refuse to run. */
const USER = { name: 'sluice', id: '1000' };

const ISOLATION = [
  ...['--unshare-all', '--unshare-user', '--uid', USER.id, '--gid', USER.id, '--cap-drop', 'ALL'],
  ...['--die-with-parent', '--new-session', '--as-pid-1', '--hostname', 'sandbox'],
  ...['--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp', '--symlink', '/tmp', '/var/tmp'],
  // The kernel lets the host's root write its settings without any capability, and bubblewrap leaves them open.
  ...['--ro-bind', '/proc/sys', '/proc/sys'],
];

const GENERATED_FILES = Object.entries({
  '/etc/passwd': `${USER.name}:x:${USER.id}:${USER.id}::${INSIDE.home}:/bin/sh\n`,
  '/etc/group': `${USER.name}:x:${USER.id}:\n`,
  '/etc/hosts': '127.0.0.1 localhost sandbox\n::1 localhost\n',
});

const BASE_ENV = { HOME: INSIDE.home, USER: USER.name, LOGNAME: USER.name, TMPDIR: '/tmp', LANG: 'C.UTF-8' };

const INFO_FD = COMMAND_STDERR_FD + 1;
const OPTIONS_FD = INFO_FD + 1;
const FIRST_FILE_FD = OPTIONS_FD + 1;
const KILLED = 137;

/** Both programs are named by their real paths. */
export function bubblewrap(bwrap: string, socat: string): Omit<Sandbox, 'hasOverlays'> {
  const toolchains = findToolchains();
  const fixed = [
    ...ISOLATION,
    ...systemOptions(),
    // A toolchain may be uninstalled while the runner is up.
    ...toolchains.mounts.flatMap(({ source, target }) => ['--ro-bind-try', source, target]),
    ...GENERATED_FILES.flatMap(([path], index) => ['--file', String(FIRST_FILE_FD + index), path]),
    ...['--info-fd', String(INFO_FD)],
  ];
  return {
    name: 'bwrap',
    start(command, confinement) {
      const relays = relaysOf(confinement).map(({ port }) => ({ port, socket: socketInside(port) }));
      const options = [...fixed, ...confinementOptions(confinement, toolchains)];
      return launch(bwrap, options, entryCommand(command, socat, relays), confinement.signal);
    },
  };
}

function relaysOf({ gateway }: Confinement): Relay[] {
  return gateway ? [{ port: GATEWAY_PORT, socket: gateway.socket }, ...gateway.loopback] : [];
}

function socketInside(port: number): string {
  return `/sluice/relays/${port}`;
}

function confinementOptions(confinement: Confinement, toolchains: Toolchains): string[] {
  const { worktree, home, gateway, overlays = [] } = confinement;
  const isShown = ({ target }: Mount) => toolchains.mounts.some((shown) => contains(shown.target, target));
  const readOnly = [
    ...confinement.readOnly.filter((mount) => !isShown(mount)),
    ...(gateway?.readOnly ?? []),
    ...relaysOf(confinement).map(({ port, socket }) => ({ source: socket, target: socketInside(port) })),
  ];
  const env = { ...BASE_ENV, ...toolchains.env, ...gateway?.env, ...confinement.env };
  return [
    ...(worktree ? [worktree.writable ? '--bind' : '--ro-bind', worktree.path] : ['--tmpfs']),
    INSIDE.worktree,
    ...(home ? ['--bind', home] : ['--tmpfs']),
    INSIDE.home,
    ...overlays.flatMap(({ source, target }) => ['--overlay-src', source, '--tmp-overlay', target]),
    ...readOnly.flatMap(({ source, target }) => ['--ro-bind', source, target]),
    ...['--remount-ro', '/', '--chdir', INSIDE.worktree],
    ...Object.entries(env).flatMap(([name, value]) => ['--setenv', name, value]),
  ];
}

/** Options go through a pipe, where other users cannot read the variables among them. */
function launch(bwrap: string, options: string[], command: string[], signal: AbortSignal): SandboxedProcess {
  // NUL separates the options, so a value that held one could add options of its own.
  if (options.some((option) => option.includes('\0'))) {
    fail('request.invalid', 'a variable or path holds a NUL character');
  }
  const inputs = [`${options.join('\0')}\0`, ...GENERATED_FILES.map(([, content]) => content)];
  const child = spawn(bwrap, ['--args', String(OPTIONS_FD), '--', ...command], {
    env: {},
    cwd: '/',
    // Ctrl-C on the runner's terminal is for the runner, which ends its jobs in order.
    detached: true,
    stdio: onlyPipes(OPTIONS_FD + inputs.length),
  });
  const pipe = (fd: number) => child.stdio[fd] as Duplex;
  // A pipe breaks when its reader is gone, and the exit status says why.
  for (const stream of child.stdio) stream?.on('error', () => {});
  for (const [index, input] of inputs.entries()) pipe(OPTIONS_FD + index).end(input);

  const info = text(pipe(INFO_FD));
  // Killing process 1, and not bubblewrap, makes bubblewrap's exit mean that all of them are gone.
  const kill = () =>
    info
      .then((json) => {
        if (child.exitCode === null && child.signalCode === null) {
          process.kill(JSON.parse(json)['child-pid'], 'SIGKILL');
        }
      })
      .catch(() => child.kill('SIGKILL'));
  if (signal.aborted) void kill();
  signal.addEventListener('abort', kill);

  const exited = Promise.all([once(child, 'exit'), text(pipe(2)), info])
    .catch((error: Error) => didNotStart(error.message))
    .then(([[code], startLog]): number => {
      if (startLog.includes(STARTED)) return code ?? KILLED;
      return signal.aborted ? KILLED : didNotStart(startLog);
    })
    .finally(() => signal.removeEventListener('abort', kill));
  // A caller reads the output first, and a failure that waits for it must not bring the runner down.
  exited.catch(() => {});

  return { stdin: pipe(0), stdout: pipe(1), stderr: pipe(COMMAND_STDERR_FD), exited };
}

function didNotStart(detail: string): never {
  return fail('sandbox.unavailable', 'Run `sluice doctor` to see what it needs.', detail);
}
