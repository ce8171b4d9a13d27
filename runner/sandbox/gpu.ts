import { globSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { real } from './paths.ts';
import type { Mount } from './sandbox.ts';

/** WSL2 reaches its cards through `dxg`. The display's devices stay out, since CUDA needs none of them. */
const DEVICES = ['dev/{nvidia[0-9]*,nvidiactl,nvidia-uvm,nvidia-uvm-tools,dxg}', 'dev/nvidia-caps/*'];

/** Most systems keep the driver's libraries under /usr, which every sandbox sees. WSL2 and NixOS mount theirs. */
const DRIVER = ['usr/lib/wsl/{lib,drivers}', 'run/opengl-driver', 'etc/OpenCL/vendors'];

/** What a sandbox needs in order to use the machine's NVIDIA cards. */
export interface Gpu {
  devices: Mount[];
  /** Read-only. */
  driver: Mount[];
}

/** Looks anew each time, because the driver makes some devices only when they are first used. */
export function findGpu(root = '/'): Gpu {
  const mounts = (patterns: string[]) =>
    globSync(patterns, { cwd: root })
      .sort()
      .map((path) => ({ source: real(join(root, path)), target: `/${path}` }));
  return { devices: mounts(DEVICES), driver: mounts(DRIVER) };
}

/** The groups, such as `video`, through which the runner's user may open the devices. */
export function deviceGroups({ devices }: Gpu): number[] {
  const own = process.getgroups?.() ?? [];
  return [...new Set(devices.map(({ source }) => statSync(source).gid))].filter((gid) => own.includes(gid));
}

/** Why CUDA would not work in a sandbox with these devices, and what to do. Null if nothing is missing. */
export function gpuProblem({ devices }: Gpu): string | null {
  const has = (path: string) => devices.some(({ target }) => target === path);
  if (has('/dev/dxg')) return null;
  if (!has('/dev/nvidiactl'))
    return 'This machine has no NVIDIA device. Install the driver, or take `gpu: true` out of runner.yaml.';
  if (!has('/dev/nvidia-uvm'))
    return 'CUDA needs /dev/nvidia-uvm, which a sandbox cannot make. Run `nvidia-modprobe -u -c 0` after each boot.';
  return null;
}
