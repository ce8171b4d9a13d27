import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { openGateway } from '../../runner/network/open-gateway.ts';
import { connectEngine } from '../../runner/sandbox/docker/engine.ts';
import { imageName, importImage } from '../../runner/sandbox/docker/image.ts';
import { systemView } from '../../runner/sandbox/system-view.ts';
import { ENGINE_PATH, NO_ENGINE, startEngine } from '../real/docker-engine.ts';
import { chosen } from '../runner/sandbox/run.ts';
import { scratch } from '../support/scratch.ts';
import { sideBySide } from './measure.ts';

/** Running `true` in a worktree, from the start until it is all gone. */
export async function sandboxStart() {
  if (NO_ENGINE) {
    console.error(`Sandbox start is left out, because ${NO_ENGINE}.`);
    return [];
  }
  const worktree = { path: scratch(), writable: true };
  const { start } = await chosen('bwrap');
  const dockerd = await startEngine();
  const gateway = await openGateway({ registries: false, allow: [] });
  try {
    const dockerRun = await bareDockerRun(dockerd, worktree.path);
    const [alone, withRelay, theirs] = await sideBySide(15, [
      () => start(['true'], { worktree }).exited,
      () => start(['true'], { worktree, gateway }).exited,
      dockerRun,
    ]);
    const row = { unit: 'ms', peer: '`docker run`', theirs, target: 0.05 };
    return [
      { ...row, work: 'Sandbox start', ours: alone },
      { ...row, work: 'Sandbox start, with the gateway', ours: withRelay },
    ];
  } finally {
    await gateway.close();
    await dockerd.stop();
  }
}

/** Docker's best case: an all but empty image, the system's programs, and no network to set up. */
async function bareDockerRun({ socket, host }, worktree) {
  const { links, mounts } = systemView();
  const image = { links, files: {} };
  await importImage((await connectEngine(socket)).client, image);
  const programs = mounts.filter(({ target }) => !target.startsWith('/etc'));
  const args = [
    ...['--host', host, 'run', '--rm', '--network', 'none', '--volume', `${worktree}:/work`],
    ...programs.flatMap(({ source, target }) => ['--volume', `${source}:${target}:ro`]),
    ...[imageName(image), 'true'],
  ];
  return () => promisify(execFile)('docker', args, { env: { ...process.env, PATH: ENGINE_PATH } });
}
