import { posix } from 'node:path';
import type { Git } from './git.ts';

/** The address that a tree's `.gitmodules` gives for a path. One that starts with a dot is relative to `parent`. */
export async function submoduleAddress(
  git: Git,
  treeish: string,
  path: string,
  parent: string,
): Promise<string | undefined> {
  const { stdout } = await git.attempt([
    'config',
    '--no-includes',
    '--blob',
    `${treeish}:.gitmodules`,
    '--null',
    '--list',
  ]);
  const settings = String(stdout)
    .split('\0')
    .map((entry) => entry.split('\n'));
  const [key] = settings.find(([name, value]) => name?.endsWith('.path') && value === path) ?? [];
  const [, address] = settings.find(([name]) => name === key?.replace(/path$/, 'url')) ?? [];
  if (!address || !/^\.\.?\//.test(address)) return address;

  const [, host = '', folder = ''] = /^(\w+:\/\/[^/]*|[^/]*:)(.*)$/s.exec(parent) ?? [];
  return host + posix.join(folder, address);
}
