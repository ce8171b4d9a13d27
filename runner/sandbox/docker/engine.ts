import Docker from 'dockerode';
import type { Enforcement } from '../limits.ts';
import { PROBE_TIMEOUT_MS } from '../probe.ts';

export interface Engine {
  client: Docker;
  socket: string;
  isRootless: boolean;
  /** The ids, inside a container, that are the runner's own outside it. */
  user: { uid: number; gid: number };
  enforcement: Enforcement;
}

interface Info {
  SecurityOptions: string[] | null;
  MemoryLimit: boolean;
  PidsLimit: boolean;
}

export async function connectEngine(socket: string): Promise<Engine> {
  // Only this request has a deadline, since the others last as long as their command.
  const info: Info = await new Docker({ socketPath: socket, timeout: PROBE_TIMEOUT_MS }).info();
  return { client: new Docker({ socketPath: socket }), socket, ...traitsOf(info) };
}

export function traitsOf(info: Info): Omit<Engine, 'client' | 'socket'> {
  // A rootless engine maps its owner to root, and any other id to one that the owner cannot use.
  const isRootless = info.SecurityOptions?.includes('name=rootless') ?? false;
  // A rootless engine often has no cgroups, but its containers are the user's own processes, which can be watched.
  const otherwise = isRootless ? 'sampling' : 'none';
  return {
    isRootless,
    user: isRootless ? { uid: 0, gid: 0 } : { uid: process.getuid?.() ?? 0, gid: process.getgid?.() ?? 0 },
    enforcement: {
      memoryGb: info.MemoryLimit ? 'kernel' : otherwise,
      processes: info.PidsLimit ? 'kernel' : otherwise,
    },
  };
}
