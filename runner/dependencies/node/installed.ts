import { lstatSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { isFolder, readJson } from '../../support/files.ts';

const HOOKS = ['preinstall', 'install', 'postinstall'];

/** The names of the packages in a `node_modules`, at any depth, that have install scripts. It follows no link. */
export async function packagesWithScripts(modules: string, scope = ''): Promise<string[]> {
  if (!isFolder(join(modules, scope))) return [];
  const names: string[] = [];
  for (const entry of await readdir(join(modules, scope), { withFileTypes: true })) {
    if (!entry.isDirectory()) continue;
    const name = join(scope, entry.name);
    if (!scope && name.startsWith('@')) {
      names.push(...(await packagesWithScripts(modules, name)));
      continue;
    }
    if (hasScripts(join(modules, name))) names.push(name);
    names.push(...(await packagesWithScripts(join(modules, name, 'node_modules'))));
  }
  return names;
}

/** A `binding.gyp` stands for the script `node-gyp rebuild`. */
function hasScripts(folder: string): boolean {
  const isFile = (name: string) => lstatSync(join(folder, name), { throwIfNoEntry: false })?.isFile();
  if (isFile('binding.gyp')) return true;
  if (!isFile('package.json')) return false;
  const manifest = readJson<{ scripts?: Record<string, unknown> }>(join(folder, 'package.json'));
  return !manifest || HOOKS.some((hook) => manifest.scripts?.[hook]);
}
