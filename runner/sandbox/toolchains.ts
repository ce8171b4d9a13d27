import { accessSync, constants, existsSync, lstatSync, readdirSync, readlinkSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { inHome } from '../home.ts';
import { contains, real } from './paths.ts';
import { INSIDE, type Mount } from './sandbox.ts';
import { systemPaths } from './system-view.ts';
import { versionManagers } from './version-managers.ts';
import { isProgram, pathFolders } from './which.ts';

/**
 * The parts of an install prefix that are shown, by the file that marks that kind of prefix. A prefix is
 * never shown whole, because tools keep their credentials in it: `credentials.toml`, `etc/npmrc`, `.condarc`.
 */
const PREFIX_PARTS: Record<string, string[]> = {
  '.': ['bin', 'lib', 'lib64', 'libexec', 'include', 'share'],
  'conda-meta': ['ssl'],
  'pyvenv.cfg': ['pyvenv.cfg'],
  'go.env': ['go.env', 'VERSION', 'pkg', 'src'],
  'lib/jvm.cfg': ['conf', 'jmods', 'release'],
  shims: ['shims', 'versions', 'version', 'plugins', 'pyenv.d', 'rbenv.d'],
};

/** `npm start` and `npx` put these on PATH. They hold the tools of some project, not of the user. */
const PROJECT_TOOLS = /\/node_modules\/\.bin$|\/node-gyp-bin$/;

/** Where `pip install --user`, `go install` and `cargo install` put programs. */
const INSTALLED_BY_SETUP = ['.local/bin', 'go/bin', '.cargo/bin'].map((folder) => `${INSIDE.home}/${folder}`);

export interface Toolchains {
  mounts: Mount[];
  /** PATH, and whatever else leads the tools to their files. */
  env: Record<string, string>;
}

/** The programs on the runner's PATH, and what they need in order to run. */
export function findToolchains(): Toolchains {
  const mayShow = showablePaths();
  const folders = pathFolders()
    .map((folder) => resolve(folder))
    .filter((folder) => !PROJECT_TOOLS.test(folder) && isReadableFolder(folder))
    .map(real)
    .filter(mayShow);
  const managers = versionManagers();

  const programs = [...new Set(folders)].flatMap(linkedPrograms).flatMap(programPaths);
  const needed = [...folders.flatMap(withPrefix), ...programs, ...managers.paths];
  return {
    mounts: mountsOf([...new Set(needed)].filter(mayShow)),
    env: {
      PATH: [
        ...new Set([`${INSIDE.home}/.venv/bin`, ...folders, '/usr/bin', '/bin', ...INSTALLED_BY_SETUP]),
      ].join(':'),
      ...managers.env,
    },
  };
}

/** What the program at an absolute path needs. Start it by its real path: a script finds its files from there. */
export function programMounts(path: string): Mount[] {
  if (isReadableFolder(path)) return [];
  return mountsOf([...programPaths(path).filter(showablePaths()), real(path)]);
}

function isReadableFolder(path: string): boolean {
  try {
    accessSync(`${path}/`, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

function linkedPrograms(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isSymbolicLink())
    .map((entry) => join(folder, entry.name))
    .filter(isProgram);
}

/** The installs that a program, and each link on the way to it, belong to. */
function programPaths(path: string): string[] {
  if (!existsSync(path)) return [];
  const next = lstatSync(path).isSymbolicLink()
    ? resolve(real(dirname(path)), readlinkSync(path))
    : real(path);
  return [...installOf(path), ...(next === path ? [] : programPaths(next))];
}

function installOf(program: string): string[] {
  // The outermost one, since a package's dependencies may be hoisted to any level.
  const packages = /^.*?\/node_modules(?=\/)/.exec(program);
  if (packages) return [packages[0], program];
  return basename(dirname(program)) === 'bin' ? [...withPrefix(dirname(program)), program] : [program];
}

function withPrefix(folder: string): string[] {
  const prefix = dirname(folder);
  if (!['bin', 'sbin', 'shims'].includes(basename(folder)) || real(prefix) === real(homedir()))
    return [folder];
  const parts = Object.entries(PREFIX_PARTS).flatMap(([mark, names]) =>
    existsSync(join(prefix, mark)) ? names : [],
  );
  return [folder, ...parts.map((name) => join(prefix, name))];
}

/** A test that refuses the data folder, and the places where all sorts of private things gather. */
function showablePaths(): (path: string) => boolean {
  const data = real(inHome());
  const personal = ['.', '.local/share', '.config', '.cache', '.ssh'].map((name) => join(homedir(), name));
  const neverWhole = [data, ...personal, tmpdir(), '/tmp', '/var/tmp', '/run', '/etc'].map(real);
  return (path) => {
    const source = real(path);
    return !contains(data, source) && !neverWhole.some((folder) => contains(source, folder));
  };
}

function mountsOf(paths: string[]): Mount[] {
  const isSystem = systemPaths();
  const targets = [...new Set(paths)].filter((path) => !isSystem(path) && existsSync(path));
  return targets
    .filter((path) => !targets.some((other) => other !== path && contains(other, path)))
    .map((target) => ({ source: real(target), target }));
}
