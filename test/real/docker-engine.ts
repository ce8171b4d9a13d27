import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { outerEnvironment } from '../support/environment.ts';
import { scratch } from '../support/scratch.ts';

/** Why no engine can be started here, or null. */
export const NO_ENGINE = process.getuid() === 0 ? null : 'only root can start a Docker engine of its own';

/** The system's packages go first, so that the engine and its client are of one version. */
export const ENGINE_PATH = `/usr/sbin:/usr/bin:/sbin:/bin:${outerEnvironment.PATH}`;

/** An empty /run and /etc/docker keep it away from any engine or containerd that the machine has. */
const PRIVATELY =
  'for folder in /run /etc/docker; do [ ! -d $folder ] || mount -t tmpfs tmpfs $folder || exit; done; exec "$@"';

/** A rootless engine needs a range of ids, which the machine's own list may not give to root. */
const WITH_SUBORDINATE_IDS = 'mount --bind "$0" /etc/subuid && mount --bind "$0" /etc/subgid && exec "$@"';

/** A real engine on a socket, a data folder and a network of its own. It ends when this process does. */
export async function startEngine({ isRootless = false } = {}) {
  const folder = scratch({ ids: 'root:200000:65536\n' });
  const socket = join(folder, 'docker.sock');
  const rootless = [
    'sh',
    '-c',
    WITH_SUBORDINATE_IDS,
    join(folder, 'ids'),
    'rootlesskit',
    '--state-dir',
    join(folder, 'kit'),
  ];
  const dockerd = [
    ...(isRootless ? rootless : []),
    ...['dockerd', '--host', `unix://${socket}`, '--pidfile', join(folder, 'pid')],
    ...['--data-root', join(folder, 'data'), '--exec-root', join(folder, 'exec')],
    // A relative parent keeps its containers within whatever limits this process has.
    ...['--cgroup-parent', 'sluice-test', '--exec-opt', 'native.cgroupdriver=cgroupfs'],
    ...['--bridge', 'none', '--iptables=false', '--ip-forward=false', '--ip-masq=false'],
  ];
  const engine = spawn(
    'setpriv',
    ['--pdeathsig', 'TERM', 'unshare', '--net', '--mount', 'sh', '-c', PRIVATELY, 'sh', ...dockerd],
    {
      env: { PATH: ENGINE_PATH, HOME: folder, XDG_RUNTIME_DIR: folder },
      stdio: ['ignore', 'ignore', 'pipe'],
    },
  );
  const exited = once(engine, 'exit');
  let log = '';
  await new Promise((resolve, reject) => {
    engine.stderr.on('data', (chunk) => {
      log += chunk;
      if (log.includes('API listen on')) resolve();
    });
    exited.then(() => reject(new Error(log)), reject);
  });
  return { socket, host: `unix://${socket}`, stop: () => engine.kill() && exited };
}
