import { existsSync, globSync, lstatSync } from 'node:fs';
import { homedir } from 'node:os';
import { inHome } from '../home.ts';
import { contains, real } from './paths.ts';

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

/** The bubblewrap options that show the system, read-only. */
export function systemOptions(): string[] {
  const shown = [...SYSTEM_FOLDERS, ...globSync(SYSTEM_SETTINGS)].filter((path) => existsSync(path));
  return [
    ...shown.flatMap((path) =>
      lstatSync(path).isSymbolicLink() && contains('/usr', real(path))
        ? ['--symlink', real(path), path]
        : ['--ro-bind', path, path],
    ),
    ...hiddenFolders().flatMap((path) => ['--tmpfs', path]),
  ];
}
