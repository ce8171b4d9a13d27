import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Duplex } from 'node:stream';
import { text } from 'node:stream/consumers';
import { BLANK_ENTRY_COMMAND, didNotStart, entryVariables, followStartup, KILLED } from './entry-script.ts';
import type { Gpu } from './gpu.ts';
import { onlyPipes } from './inherited-descriptors.ts';
import { type Limits, overLimit } from './limits.ts';
import { contains } from './paths.ts';
import { firstExcess } from './sample-usage.ts';
import { type Confinement, INSIDE, type Mount, type SandboxedProcess, type Start } from './sandbox.ts';
import { copyOfSettings } from './settings-copy.ts';
import { standby } from './standby.ts';
import { systemView } from './system-view.ts';
import { findToolchains } from './toolchains.ts';
import { accountFiles, HOSTNAME, refuseNul, viewOf } from './view.ts';

/** Never root, even when the runner is: as root, tar and npm try to change owners, and agents refuse to run. */
const USER_ID = 1000;

const ISOLATION = [
  ...['--unshare-all', '--unshare-user', '--uid', `${USER_ID}`, '--gid', `${USER_ID}`, '--cap-drop', 'ALL'],
  ...['--die-with-parent', '--new-session', '--as-pid-1', '--hostname', HOSTNAME],
  ...['--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp'],
  // The kernel lets the host's root write its settings without any capability, and bubblewrap leaves them open.
  ...['--ro-bind', '/proc/sys', '/proc/sys'],
];

const GENERATED_FILES = {
  ...accountFiles(USER_ID, USER_ID),
  '/etc/hosts': `127.0.0.1 localhost ${HOSTNAME}\n::1 localhost\n`,
};

const SETTINGS_COPY = '/sluice/system';

const INFO_FD = 3;
const OPTIONS_FD = INFO_FD + 1;

/** Both programs are named by their real paths. */
export function bubblewrap(bwrap: string, socat: string): Start {
  const [system, toolchains] = [systemView(), findToolchains()];
  const settings = system.mounts.filter(({ target }) => contains('/etc', target));
  const programs = system.mounts.filter((mount) => !settings.includes(mount));
  const copied = [...settings.map(({ target }) => target), ...Object.keys(GENERATED_FILES)];
  const isCopied = ({ target }: Mount): boolean => copied.some((path) => contains(path, target));
  const fixed = [
    ...ISOLATION,
    ...system.links.flatMap(({ source, target }) => ['--symlink', source, target]),
    ...copied.flatMap((path) => ['--symlink', SETTINGS_COPY + path, path]),
    ...programs.flatMap(({ source, target }) => ['--ro-bind', source, target]),
    ...system.hidden.flatMap((path) => ['--tmpfs', path]),
    // A toolchain may be uninstalled while the runner is up.
    ...toolchains.mounts.flatMap(({ source, target }) => ['--ro-bind-try', source, target]),
    ...['--info-fd', String(INFO_FD)],
  ];
  const takeProcess = standby(() => spawnBlank(bwrap));
  return (command, confinement, limits, { gpu } = {}) => {
    const view = viewOf(confinement, toolchains);
    const entry = entryVariables({ command, socat, relays: view.relays, processes: limits.processes });
    const options = [
      ...fixed,
      ...['--ro-bind', copyOfSettings(settings, GENERATED_FILES), SETTINGS_COPY],
      ...(gpu ? gpuOptions(gpu) : []),
      ...confinementOptions(
        confinement,
        view.readOnly.filter((mount) => !isCopied(mount)),
      ),
      ...Object.entries({ ...view.env, ...entry }).flatMap(([name, value]) => ['--setenv', name, value]),
    ];
    refuseNul(options);
    return launch(takeProcess(), options, confinement, limits);
  };
}

/** It waits for its options on a pipe, where other users cannot read the variables among them. */
function spawnBlank(bwrap: string): ChildProcess {
  const child = spawn(bwrap, ['--args', String(OPTIONS_FD), '--', ...BLANK_ENTRY_COMMAND], {
    env: {},
    cwd: '/',
    // Ctrl-C on the runner's terminal is for the runner, which ends its jobs in order.
    detached: true,
    stdio: onlyPipes(OPTIONS_FD + 1),
  });
  // A pipe breaks when its reader is gone, and the exit status says why.
  for (const stream of child.stdio) stream?.on('error', () => {});
  return child;
}

function gpuOptions({ devices, driver }: Gpu): string[] {
  return [
    ...devices.flatMap(({ source, target }) => ['--dev-bind', source, target]),
    ...driver.flatMap(({ source, target }) => ['--ro-bind', source, target]),
    // CUDA does not start without the kernel's lists of devices and modules.
    ...['bus', 'class', 'dev', 'devices', 'module'].flatMap((name) => [
      '--ro-bind-try',
      `/sys/${name}`,
      `/sys/${name}`,
    ]),
  ];
}

function confinementOptions({ worktree, home, overlays = [] }: Confinement, readOnly: Mount[]): string[] {
  return [
    ...(worktree ? [worktree.writable ? '--bind' : '--ro-bind', worktree.path] : ['--tmpfs']),
    INSIDE.worktree,
    ...(home ? ['--bind', home] : ['--tmpfs']),
    INSIDE.home,
    ...overlays.flatMap(({ source, target }) => ['--overlay-src', source, '--tmp-overlay', target]),
    ...readOnly.flatMap(({ source, target }) => ['--ro-bind', source, target]),
    ...['--remount-ro', '/', '--chdir', INSIDE.worktree],
  ];
}

function launch(
  child: ChildProcess,
  options: string[],
  { signal, worktree, home }: Confinement,
  limits: Limits,
): SandboxedProcess {
  const pipe = (fd: number) => child.stdio[fd] as Duplex;
  pipe(OPTIONS_FD).end(`${options.join('\0')}\0`);

  const firstProcess = text(pipe(INFO_FD)).then((json): number => JSON.parse(json)['child-pid']);
  // Killing process 1, and not bubblewrap, makes bubblewrap's exit mean that all of them are gone.
  const kill = () =>
    firstProcess
      .then((pid) => {
        if (child.exitCode === null && child.signalCode === null) process.kill(pid, 'SIGKILL');
      })
      .catch(() => child.kill('SIGKILL'));
  if (signal.aborted) void kill();
  signal.addEventListener('abort', kill);

  const startup = followStartup(pipe(2));
  const sampling = new AbortController();
  const inMemory = ['/tmp', '/dev', ...(worktree ? [] : [INSIDE.worktree]), ...(home ? [] : [INSIDE.home])];
  let lastWords: string | undefined;
  // Until the sandbox has started, the root of its first process is the host's.
  Promise.all([firstProcess, startup.complaint])
    .then(async ([pid, complaint]) => {
      if (complaint !== null) return;
      lastWords = overLimit(
        limits,
        await firstExcess(`/proc/${pid}/root`, inMemory, limits, sampling.signal),
      );
      await kill();
    })
    .catch(() => {});

  const exited = Promise.all([once(child, 'exit'), startup.complaint])
    .catch((error: Error) => didNotStart(error.message))
    .then(([[code], complaint]): number => {
      if (complaint === null) return code ?? KILLED;
      return signal.aborted ? KILLED : didNotStart(complaint);
    })
    .finally(() => {
      signal.removeEventListener('abort', kill);
      sampling.abort();
      startup.end(lastWords);
    });
  // A caller reads the output first, and a failure that waits for it must not bring the runner down.
  exited.catch(() => {});

  return { stdin: pipe(0), stdout: pipe(1), stderr: startup.stderr, exited };
}
