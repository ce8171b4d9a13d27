import * as z from 'zod';
import type { Git } from '../git/git.ts';

const Table = z.record(z.string(), z.unknown()).catch({});

const Manifest = z.object({
  name: z.string().catch(''),
  bin: z.unknown().optional(),
  packageManager: z.string().catch(''),
  scripts: Table,
  dependencies: Table,
  devDependencies: Table,
  optionalDependencies: Table,
  peerDependencies: Table,
  workspaces: z.unknown().optional(),
});
export type Manifest = z.infer<typeof Manifest>;

/** Undefined if there is no package.json, and 'unreadable' if it is not a JSON object. */
export async function readManifest(
  git: Git,
  treeish: string,
  path = 'package.json',
): Promise<Manifest | 'unreadable' | undefined> {
  const bytes = await git.file(treeish, path);
  try {
    return bytes && Manifest.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    return 'unreadable';
  }
}

export const INSTALL_HOOKS = ['preinstall', 'install', 'postinstall', 'prepare'];

export function dependenciesOf(manifest: Manifest): Record<string, unknown> {
  const { dependencies, devDependencies, optionalDependencies, peerDependencies } = manifest;
  return { ...peerDependencies, ...optionalDependencies, ...devDependencies, ...dependencies };
}

/** With nothing to install, starting a package manager would be most of a small task's time. */
export function needsInstall(manifest: Manifest): boolean {
  const packages = Object.keys(dependenciesOf(manifest));
  const hooks = INSTALL_HOOKS.filter((name) => name in manifest.scripts);
  return packages.length + hooks.length > 0 || manifest.workspaces !== undefined;
}
