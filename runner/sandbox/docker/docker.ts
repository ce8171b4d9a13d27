import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import type { HostConfig, MountSettings } from 'dockerode';
import { fail } from '../../../core/protocol/reasons.ts';
import { entryCommand } from '../entry-script.ts';
import { deviceGroups, type Gpu } from '../gpu.ts';
import { type Limits, memoryBytes } from '../limits.ts';
import { contains, real } from '../paths.ts';
import { type Confinement, INSIDE, type Mount, type Start } from '../sandbox.ts';
import { systemView } from '../system-view.ts';
import { findToolchains } from '../toolchains.ts';
import { accountFiles, HOSTNAME, refuseNul, viewOf } from '../view.ts';
import type { Engine } from './engine.ts';
import { imageName } from './image.ts';
import { ownerLabels } from './orphans.ts';
import { runContainer } from './run-container.ts';

const ISOLATION: HostConfig = {
  NetworkMode: 'none',
  ExtraHosts: [`${HOSTNAME}:127.0.0.1`],
  IpcMode: 'private',
  CapDrop: ['ALL'],
  // Under SELinux a labelled container could read none of the host's files, and relabelling would change them.
  SecurityOpt: ['no-new-privileges', 'label=disable'],
  ReadonlyRootfs: true,
  // An engine that remaps users would write files that the runner does not own.
  UsernsMode: 'host',
  Init: false,
  // Output is not for the engine's disk, where nothing would bound or redact it.
  LogConfig: { Type: 'none', Config: {} },
};

/** As root, Claude Code refuses to run, and tar tries to change owners, which needs a capability. */
const AS_ROOT_ENV = { IS_SANDBOX: '1', TAR_OPTIONS: '--no-same-owner' };

/** Containers that see what bubblewrap's sandboxes see. `socat` is named by its real path. */
export function docker(engine: Engine, socat: string): Start {
  const [system, toolchains] = [systemView(), findToolchains()];
  const { uid, gid } = engine.user;
  const image = { links: system.links, files: accountFiles(uid, gid) };

  return (command, confinement, limits, { gpu } = {}) => {
    const view = viewOf(confinement, toolchains);
    const env = Object.entries({ ...(uid === 0 && AS_ROOT_ENV), ...view.env }).map((pair) => pair.join('='));
    refuseNul(env);
    // A toolchain may be uninstalled while the runner is up.
    const installed = toolchains.mounts.filter(({ source }) => existsSync(source));
    const mounts = bindMounts(confinement, [
      ...system.mounts,
      ...installed,
      ...(gpu?.driver ?? []),
      ...view.readOnly,
    ]);
    const exposing = mounts.find(({ Source }) => contains(real(Source), real(engine.socket)));
    if (exposing) fail('sandbox.unavailable', `Move Docker's socket out of ${exposing.Source}.`);

    const throwAway = ['/tmp', ...system.hidden, INSIDE.worktree, INSIDE.home]
      .filter((path) => !mounts.some(({ Target }) => Target === path))
      .map((path) => [path, `exec,uid=${uid},gid=${gid}`]);
    const options = {
      name: `sluice-${randomUUID()}`,
      Image: imageName(image),
      Labels: ownerLabels(),
      Cmd: entryCommand({ command, socat, relays: view.relays }),
      Env: env,
      User: `${uid}:${gid}`,
      Hostname: HOSTNAME,
      WorkingDir: INSIDE.worktree,
      HostConfig: {
        ...ISOLATION,
        ...resources(engine, limits),
        Mounts: mounts,
        ...(gpu && devices(gpu, engine, mounts)),
        Tmpfs: Object.fromEntries(throwAway),
      },
    };
    return runContainer({ engine, socat, image, options, limits, signal: confinement.signal });
  };
}

function bindMounts({ worktree, home }: Confinement, readOnly: Mount[]): MountSettings[] {
  const mounts = [
    ...(worktree ? [bind({ source: worktree.path, target: INSIDE.worktree }, worktree.writable)] : []),
    ...(home ? [bind({ source: home, target: INSIDE.home }, true)] : []),
    ...readOnly.map((mount) => bind(mount, false)),
  ];
  // Docker refuses two mounts on one target. The later one wins, as in bubblewrap.
  return [...new Map(mounts.map((mount) => [mount.Target, mount])).values()];
}

function bind({ source, target }: Mount, writable: boolean): MountSettings {
  // Before Docker 25, what is mounted below a read-only folder would stay writable.
  const BindOptions = { Propagation: 'rprivate', NonRecursive: true } as const;
  return { Type: 'bind', Source: source, Target: target, ReadOnly: !writable, BindOptions };
}

/** The system's own driver is mounted already, so the engine needs no container toolkit. */
function devices(gpu: Gpu, { isRootless }: Engine, mounts: MountSettings[]): HostConfig {
  // A rootless engine can make no device, and has none of the host's groups to give.
  if (isRootless) return { Mounts: [...mounts, ...gpu.devices.map((device) => bind(device, true))] };
  return {
    Devices: gpu.devices.map(({ source, target }) => ({
      PathOnHost: source,
      PathInContainer: target,
      CgroupPermissions: 'rw',
    })),
    GroupAdd: deviceGroups(gpu).map(String),
  };
}

function resources({ enforcement }: Engine, limits: Limits): HostConfig {
  const bytes = memoryBytes(limits);
  return {
    // The default of 64 MB crashes Chromium.
    ShmSize: bytes,
    ...(enforcement.memoryGb === 'kernel' && { Memory: bytes, MemorySwap: bytes }),
    ...(enforcement.processes === 'kernel' && { PidsLimit: limits.processes }),
  };
}
