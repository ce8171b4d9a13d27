import { fail } from '../../../core/protocol/reasons.ts';
import { probe } from '../probe.ts';
import { requirePrograms } from '../require-programs.ts';
import type { BackEnd } from '../sandbox.ts';
import { docker } from './docker.ts';
import { connectEngine } from './engine.ts';
import { engineSocket } from './engine-socket.ts';
import { removeOrphans } from './orphans.ts';

export async function proveDocker(): Promise<BackEnd> {
  const socket =
    engineSocket() ??
    fail('sandbox.unavailable', 'Set DOCKER_HOST to the unix socket of an engine on this machine.');
  const { socat } = requirePrograms('socat');
  const engine = await connectEngine(socket).catch((error: Error) =>
    fail('sandbox.unavailable', `Start Docker, and let this user open ${socket}.`, error.message),
  );
  await removeOrphans(engine.client);

  const start = docker(engine, socat);
  const complaint = await probe(start);
  if (complaint !== null) {
    const next =
      "Use a Docker engine that sees this machine's files, and not one in a virtual machine or a snap.";
    fail('sandbox.unavailable', next, complaint);
  }
  return { name: 'docker', hasOverlays: false, hasFixedPaths: true, enforcement: engine.enforcement, start };
}
