import { openFrontDoor } from './front-door.ts';
import { runPart } from './part.ts';
import { secretKey } from './secret-key.ts';
import { startWorker } from './worker.ts';

export interface ControlPlaneSettings {
  /** Tried in order. 0 takes any free one. */
  ports: number[];
  publicUrl: string | undefined;
  setupKeyHash: string;
  instance: string;
}

runPart('control-plane', async ({ ports, publicUrl, setupKeyHash, instance }: ControlPlaneSettings) => {
  const door = await openFrontDoor(ports, instance);
  const loopback = ['127.0.0.1', 'localhost'].map((host) => new URL(`http://${host}:${door.port}`).origin);
  const origins = [...loopback, ...(publicUrl ? [publicUrl] : [])];
  door.leadTo(
    await startWorker({ ORIGINS: origins.join(), SETUP_KEY_HASH: setupKeyHash, SECRET_KEY: secretKey() }),
  );
  return door.port;
});
