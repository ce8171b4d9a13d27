import { existsSync, globSync, lstatSync } from 'node:fs';
import { homedir } from 'node:os';
import { inHome } from '../home.ts';
import { contains, real } from './paths.ts';
import type { Mount } from './sandbox.ts';

const SYSTEM_FOLDERS = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store'];

/** What programs need in order to run. The rest of /etc stays out, because any of it may hold a credential. */
const SYSTEM_SETTINGS = [
  '/etc/{alternatives,ld.so.cache,ld-musl-*.path,localtime,os-release,protocols,services,fonts}',
  '/etc/ssl/{certs,cert.pem,openssl.cnf}',
  '/etc/pki/{ca-trust,tls/certs,tls/cert.pem,tls/openssl.cnf}',
  '/etc/{ca-certificates/extracted,crypto-policies}',
  '/etc/{java,java-*,chromium.d,maven/m2.conf,maven/logging}',
];

/** Private folders that lie within the system's. Tools installed under /usr keep their tokens in its etc. */
function hiddenFolders(): string[] {
  return ['/usr/etc', '/usr/local/etc', homedir(), inHome()]
    .map(real)
    .filter((path) => path.startsWith('/usr/') && existsSync(path));
}

/** A test for the paths that every sandbox sees without a mount of their own. */
export function systemPaths(): (path: string) => boolean {
  const hidden = hiddenFolders();
  return (path) =>
    [...SYSTEM_FOLDERS, '/etc/alternatives'].some((folder) => contains(folder, path)) &&
    !hidden.some((folder) => contains(folder, path));
}

export interface SystemView {
  /** Read-only. */
  mounts: Mount[];
  /** Each `target` is a symbolic link to its `source`. */
  links: Mount[];
  /** Folders within `mounts` that an empty one covers. */
  hidden: string[];
}

/** What every sandbox sees of the system. */
export function systemView(): SystemView {
  const shown = [...SYSTEM_FOLDERS, ...globSync(SYSTEM_SETTINGS)].filter((path) => existsSync(path));
  const isLink = (path: string) => lstatSync(path).isSymbolicLink() && contains('/usr', real(path));
  const inPlace = (target: string) => ({ source: real(target), target });
  return {
    mounts: shown.filter((path) => !isLink(path)).map(inPlace),
    links: [...shown.filter(isLink).map(inPlace), { source: '/tmp', target: '/var/tmp' }],
    hidden: hiddenFolders(),
  };
}
