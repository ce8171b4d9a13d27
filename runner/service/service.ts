import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { accessSync, constants, existsSync, renameSync, statSync } from 'node:fs';
import { hostname, userInfo } from 'node:os';
import type { Machine } from '../../core/protocol/queries.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { Client, findService } from '../cli/client.ts';
import type { Pairing } from '../daemon/pairing.ts';
import { inHome } from '../home.ts';
import { inPackage } from '../package-root.ts';
import { makePrivateFolder } from '../support/files.ts';
import type { ControlPlaneSettings } from './control-plane-part.ts';
import { modernNode } from './modern-node.js';
import { readServiceRecord, writeServiceRecord } from './record.ts';
import { Supervised } from './supervised.ts';

const USUAL_PORT = 7584;
const MAX_LOG_BYTES = 10_000_000;

export interface Service {
  url: string;
  machine: Machine;
  stop(): Promise<unknown>;
}

export function serviceNode(): string {
  const ofClone = inPackage('.toolchain');
  return modernNode(existsSync(ofClone) ? ofClone : inHome('toolchain')) ?? fail('node.too_old');
}

/** Starts the control plane and a runner that is paired with it. Resolves once a task can be sent. */
export async function startService(
  { port: wanted, publicUrl }: { port?: number; publicUrl?: string },
  report: (news: string) => void,
): Promise<Service> {
  if (await findService()) fail('service.running', inHome());
  prepareHome();

  const node = serviceNode();
  const controlPlane = new Supervised<ControlPlaneSettings, number>('control-plane', node);
  const runner = new Supervised<Pairing, Machine>('runner', node);
  const stop = (): Promise<unknown> => Promise.all([runner.stop(), controlPlane.stop()]);
  try {
    // The key lives in this process alone, so nobody else can claim the service, however early they come.
    const setupKey = randomBytes(32).toString('hex');
    const setupKeyHash = createHash('sha256').update(setupKey).digest('hex');
    const settings = { publicUrl, setupKeyHash, instance: randomUUID() };
    const ports = wanted === undefined ? [readServiceRecord()?.port ?? USUAL_PORT, 0] : [wanted];
    const port = await controlPlane.start({ ...settings, ports });

    const local = new URL(`http://127.0.0.1:${port}`).origin;
    const tokens = await new Client({ port, url: local, token: setupKey }).post<{
      cli: string;
      runner: string;
    }>('/api/setup', { owner: userInfo().username, machine: hostname(), embedded: true });
    const pairing = { url: local, token: tokens.runner };
    const machine = await runner.start(pairing);

    const url = publicUrl ?? local;
    const record = { instance: settings.instance, port, url, token: tokens.cli };
    writeServiceRecord({ ...record, pid: process.pid });
    void controlPlane.keepAlive({ ...settings, ports: [port] }, report);
    void runner
      .keepAlive(pairing, report)
      .then(
        (gaveUp) => gaveUp && report("This machine's runner was revoked. Restart Sluice to pair it again."),
      );
    return { url, machine, stop: () => stop().then(() => writeServiceRecord({ ...record, pid: null })) };
  } catch (error) {
    await stop();
    throw error;
  }
}

export function prepareHome(): void {
  accessSync(makePrivateFolder(inHome()), constants.W_OK);
  const log = inHome('service.log');
  if ((statSync(log, { throwIfNoEntry: false })?.size ?? 0) > MAX_LOG_BYTES) renameSync(log, `${log}.old`);
}
