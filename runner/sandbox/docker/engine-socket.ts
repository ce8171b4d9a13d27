import { existsSync } from 'node:fs';
import { join } from 'node:path';

/** Null if DOCKER_HOST is not a unix socket. An engine on another machine could not mount this one's folders. */
export function engineSocket(): string | null {
  const { DOCKER_HOST, XDG_RUNTIME_DIR } = process.env;
  if (DOCKER_HOST) return /^unix:\/\/(\/.+)/.exec(DOCKER_HOST)?.[1] ?? null;
  const rootless = XDG_RUNTIME_DIR && join(XDG_RUNTIME_DIR, 'docker.sock');
  return rootless && existsSync(rootless) ? rootless : '/var/run/docker.sock';
}
