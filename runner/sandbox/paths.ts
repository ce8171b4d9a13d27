import { existsSync, realpathSync } from 'node:fs';

/** Whether `path` is `folder` or lies below it. Both are absolute and normal. */
export function contains(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}

/** `path` with its links resolved, or as it is if nothing is there. */
export function real(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : path;
}
