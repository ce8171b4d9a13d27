import { basename, dirname } from 'node:path';
import { dependenciesOf, INSTALL_HOOKS, type Manifest, readManifest } from '../../checks/node-project.ts';
import type { Git } from '../../git/git.ts';
import type { TreeFiles } from '../../git/tree-files.ts';
import type { TreeEntry } from '../../secrets/mask.ts';

/** An install that can be split in two: fetching packages, which is shared, and running scripts, which is not. */
export interface Split {
  manager: 'npm' | 'pnpm' | 'yarn';
  isLocked: boolean;
  inputs: TreeEntry[];
  root: Manifest;
  /** The project's other packages that have install scripts or programs to link. */
  members: Manifest[];
}

const INSTALLS = [
  { manager: 'npm', pattern: /^npm ci( --no-audit| --no-fund)*$/, isLocked: true },
  { manager: 'npm', pattern: /^npm install --no-package-lock( --no-audit| --no-fund)*$/, isLocked: false },
  { manager: 'pnpm', pattern: /^pnpm install --frozen-lockfile$/, isLocked: true },
  { manager: 'yarn', pattern: /^yarn install --frozen-lockfile$/, isLocked: true },
] as const;

const LINK_MODE = '120000';
/** Code that the install runs, a manifest in another format, or Yarn 2 and later. */
const UNSUPPORTED_FILE = /(^|\/)(\.pnpmfile\.\w+|binding\.gyp|package\.(json5|yaml)|\.yarnrc\.yml)$/;
const SETTINGS_FILE = /^(\.npmrc|\.yarnrc|pnpm-workspace\.yaml)$/;
const UNSUPPORTED_SETTING =
  /ignore-?scripts|pnpmfile|modules-?(dir|folder)|virtual-?store-?dir|global-?virtual-?store|shared-?workspace-?lockfile|pnp\b/i;
const LOCK_FILE = /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock)$/;
/** A package that is built from a git repository, or copied from a folder of the project. */
const FROM_SOURCE = /git\+|git:\/\/|type: git|codeload\.github|\bfile:(?![^\s"']*\.(tgz|tar)\b)\S/;
/** With no lock file to read, only a version, a tag or an alias is known to come from a registry. */
const FROM_REGISTRY = /^(npm:.*|[^/:.][^/:]*|)$/;

/** A command line's first command, if that may be an install and the rest runs only once it has passed. */
export function leadingInstall(run: string): { install?: string; rest?: string } {
  const [, install = '', rest] = /^([\w -]+?)\s*(?:(?:&&|\n|;)\s*(\S.*))?$/s.exec(run) ?? [];
  return INSTALLS.some(({ pattern }) => pattern.test(install)) ? { install, rest } : { rest: run };
}

/** Undefined unless it is certain that reusing this install's packages is sound. */
export async function splitInstall(
  { git, tree }: TreeFiles,
  inputs: TreeEntry[],
  command: string,
): Promise<Split | undefined> {
  const install = INSTALLS.find(({ pattern }) => pattern.test(command));
  const manifests =
    install && (await areInputsPlain(git, tree, inputs)) && (await readManifests(git, tree, inputs));
  const split = manifests && { manager: install.manager, isLocked: install.isLocked, inputs, ...manifests };
  return split && canSplit(split) ? { ...split, members: split.members.filter(needsBuilding) } : undefined;
}

/** The folders that an install may give a `node_modules`. */
export function packageFolders(inputs: TreeEntry[]): string[] {
  return inputs
    .map(({ rawPath }) => Buffer.from(rawPath, 'latin1').toString())
    .filter((path) => basename(path) === 'package.json' && !/(^|\/)node_modules\//.test(path))
    .map(dirname);
}

async function areInputsPlain(git: Git, tree: string, inputs: TreeEntry[]): Promise<boolean> {
  const folders = packageFolders(inputs);
  for (const { mode, rawPath } of inputs) {
    if (mode === LINK_MODE || UNSUPPORTED_FILE.test(rawPath)) return false;
    const owner = /^(?:(.*?)\/)??node_modules(?:\/|$)/.exec(Buffer.from(rawPath, 'latin1').toString());
    if (owner && folders.includes(owner[1] ?? '.')) return false;
    const holds = async (pattern: RegExp) => pattern.test(String(await git.file(tree, rawPath)));
    if (LOCK_FILE.test(rawPath) && (await holds(FROM_SOURCE))) return false;
    if (SETTINGS_FILE.test(rawPath) && (await holds(UNSUPPORTED_SETTING))) return false;
  }
  return true;
}

async function readManifests(
  git: Git,
  tree: string,
  inputs: TreeEntry[],
): Promise<Pick<Split, 'root' | 'members'> | undefined> {
  const root = await readManifest(git, tree);
  if (typeof root !== 'object') return undefined;
  const hasMembers = root.workspaces || inputs.some(({ rawPath }) => rawPath === 'pnpm-workspace.yaml');
  const members: Manifest[] = [];
  for (const folder of hasMembers ? packageFolders(inputs).filter((path) => path !== '.') : []) {
    const member = await readManifest(git, tree, `${folder}/package.json`);
    if (typeof member === 'object') members.push(member);
  }
  return { root, members };
}

function canSplit({ manager, isLocked, root, members }: Split): boolean {
  const specs = [root, ...members].flatMap((manifest) => Object.values(dependenciesOf(manifest)));
  if (!isLocked && !specs.every((spec) => FROM_REGISTRY.test(String(spec)))) return false;
  // Yarn has no command that only runs scripts, and npm's would not keep to Yarn's order of workspaces.
  if (manager === 'yarn') return !members.some(hasInstallScript);
  // This hook runs before anything is fetched, so that it can change what is.
  return !('pnpm:devPreinstall' in root.scripts);
}

function hasInstallScript({ scripts }: Manifest): boolean {
  return INSTALL_HOOKS.some((hook) => hook in scripts);
}

function needsBuilding(member: Manifest): boolean {
  return hasInstallScript(member) || member.bin !== undefined;
}
