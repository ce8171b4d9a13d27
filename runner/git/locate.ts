import { homedir } from 'node:os';
import { isAbsolute } from 'node:path';
import { fail } from '../../core/protocol/reasons.ts';
import { Git } from './git.ts';

/** The top folder of the checkout around `folder`, with links resolved. */
export async function findCheckout(folder: string): Promise<string> {
  const { code, stdout, stderr } = await Git.asUser(folder)
    .attempt(['rev-parse', '--show-toplevel'], { env: { LC_ALL: 'C' } })
    .catch((error) => (error.code === 'ENOENT' ? fail('git.missing') : Promise.reject(error)));
  if (code === 0) return stdout.toString().replace(/\n$/, '');
  // Git's own words add something only when the folder is a repository that it will not open.
  return fail('repo.not_found', folder, /not a git repository|cannot change to/.test(stderr) ? '' : stderr);
}

/** A path that was typed into the page, where there is no current folder and no shell. */
export function fullPath(typed: string): string {
  const path = typed.replace(/^~(?=\/|$)/, homedir);
  return isAbsolute(path)
    ? path
    : fail('request.invalid', 'the repository must be the full path of a folder');
}

/** Whether a repository is named by an address to clone, as in `https://…`, `git@host:path` or `host:path`. */
export function isAddress(repo: string): boolean {
  return /^((https?|ssh|git|file):\/\/|\w[\w.-]*@\w[\w.-]*:|\w[\w.-]+:(?!:|\/\/))/.test(repo);
}

/** The name under which a repository is allowed: its address, or the top folder of its checkout. */
export async function nameRepository(typed: string, toFullPath: (path: string) => string): Promise<string> {
  if (!isAddress(typed)) return findCheckout(toFullPath(typed));
  // The address is stored with each task and shown to everyone who can see one.
  return /^https?:\/\/[^/]*@|^\w+:\/\/[^/]*:[^/]*@/.test(typed) ? fail('repo.secret_in_address') : typed;
}
