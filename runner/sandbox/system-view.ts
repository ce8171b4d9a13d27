import { existsSync, globSync, lstatSync } from 'node:fs';
import { homedir } from 'node:os';
import { inHome } from '../home.ts';
import { contains, real } from './paths.ts';
import type { Mount } from './sandbox.ts';

const LINUX_FOLDERS = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store'];

/** What programs need in order to run. The rest of /etc stays out, because any of it may hold a credential. */
const LINUX_SETTINGS = [
  '/etc/{alternatives,ld.so.cache,ld-musl-*.path,localtime,os-release,protocols,services,fonts}',
  '/etc/ssl/{certs,cert.pem,openssl.cnf}',
  '/etc/pki/{ca-trust,tls/certs,tls/cert.pem,tls/openssl.cnf}',
  '/etc/{ca-certificates/extracted,crypto-policies}',
  '/etc/{java,java-*,chromium.d,maven/m2.conf,maven/logging}',
];

/** Homebrew's prefixes hold its databases and settings too, and /System/Volumes holds every user's files. */
const MAC_FOLDERS = [
  ...['/bin', '/sbin', '/nix/store', '/Library/Apple', '/Library/Frameworks', '/Library/Java'],
  ...['/System/Library', '/System/Cryptexes', '/System/Volumes/Preboot/Cryptexes'],
  ...['/Library/Developer/CommandLineTools', '/Applications/Xcode.app'],
  ...['/usr', '/usr/local', '/opt/homebrew'].flatMap((prefix) =>
    ['bin', 'sbin', 'lib', 'libexec', 'include', 'share', 'opt', 'Cellar', 'Frameworks'].map(
      (name) => `${prefix}/${name}`,
    ),
  ),
];

const MAC_SETTINGS = [
  // These three are links into /private, and opening a link does not open what it leads to.
  '/{etc,tmp,var}',
  '/private/etc/{hosts,localtime,protocols,services,ssl/cert.pem,ssl/certs,ssl/openssl.cnf}',
  '/private/var/{select,db/dyld,db/timezone,db/xcode_select_link}',
  '/Library/Preferences/com.apple.dt.Xcode.plist',
  '/{usr/local,opt/homebrew}/etc/{ca-certificates,openssl@*/cert.pem,openssl@*/openssl.cnf}',
];

function system(): { folders: string[]; settings: string[] } {
  return process.platform === 'darwin'
    ? { folders: MAC_FOLDERS, settings: MAC_SETTINGS }
    : { folders: LINUX_FOLDERS, settings: LINUX_SETTINGS };
}

/** The files and folders of the system that every sandbox may read. */
export function systemFiles(): string[] {
  const { folders, settings } = system();
  return [...folders, ...globSync(settings)].filter((path) => existsSync(path));
}

/** Private folders that lie within the system's. Tools installed under /usr keep their tokens in its etc. */
export function hiddenFolders(): string[] {
  return ['/usr/etc', '/usr/local/etc', homedir(), inHome()]
    .map(real)
    .filter((path) => system().folders.some((folder) => contains(folder, path)) && existsSync(path));
}

/** A test for the paths that every sandbox sees without a mount of their own. */
export function systemPaths(): (path: string) => boolean {
  const hidden = hiddenFolders();
  return (path) =>
    [...system().folders, '/etc/alternatives'].some((folder) => contains(folder, path)) &&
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

/** How a sandbox with mounts shows the system. */
export function systemView(): SystemView {
  const shown = systemFiles();
  const isLink = (path: string) => lstatSync(path).isSymbolicLink() && contains('/usr', real(path));
  const inPlace = (target: string) => ({ source: real(target), target });
  return {
    mounts: shown.filter((path) => !isLink(path)).map(inPlace),
    links: [...shown.filter(isLink).map(inPlace), { source: '/tmp', target: '/var/tmp' }],
    hidden: hiddenFolders(),
  };
}
