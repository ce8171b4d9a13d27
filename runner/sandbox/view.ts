import { fail } from '../../core/protocol/reasons.ts';
import { GATEWAY_PORT, type Relay } from '../network/gateway.ts';
import { contains } from './paths.ts';
import { type Confinement, INSIDE, type Mount } from './sandbox.ts';
import type { Toolchains } from './toolchains.ts';

export const HOSTNAME = 'sandbox';

const USER = 'sluice';
const BASE_ENV = { HOME: INSIDE.home, USER, LOGNAME: USER, TMPDIR: '/tmp', LANG: 'C.UTF-8' };

/** What every back end adds to the system and the toolchains, apart from the worktree and the home. */
export interface View {
  readOnly: Mount[];
  env: Record<string, string>;
  /** The sockets are named by their paths inside the sandbox. */
  relays: Relay[];
}

export function viewOf(confinement: Confinement, toolchains: Toolchains): View {
  const { gateway } = confinement;
  const env = { ...BASE_ENV, ...toolchains.env, ...gateway?.env, ...confinement.env };
  const relays = gateway ? [{ port: GATEWAY_PORT, socket: gateway.socket }, ...gateway.loopback] : [];
  const socketInside = (port: number) => `/sluice/relays/${port}`;
  const isShown = ({ target }: Mount) => toolchains.mounts.some((shown) => contains(shown.target, target));
  return {
    readOnly: [
      ...confinement.readOnly.filter((mount) => !isShown(mount)),
      ...(gateway?.readOnly ?? []),
      ...relays.map(({ port, socket }) => ({ source: socket, target: socketInside(port) })),
    ],
    env,
    relays: relays.map(({ port }) => ({ port, socket: socketInside(port) })),
  };
}

/** The files that give the sandbox's one user a name. */
export function accountFiles(uid: number, gid: number): Record<string, string> {
  return {
    '/etc/passwd': `${USER}:x:${uid}:${gid}::${INSIDE.home}:/bin/sh\n`,
    '/etc/group': `${USER}:x:${gid}:\n`,
  };
}

/** NUL separates bubblewrap's options, and an engine's error about one would quote the variable's value. */
export function refuseNul(values: string[]): void {
  if (values.some((value) => value.includes('\0'))) {
    fail('request.invalid', 'a variable or path holds a NUL character');
  }
}
