import { realpathSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import type { Base } from '../../core/protocol/queries.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { allowedRepositories, isAllowed } from '../config/allowed.ts';
import { scratchFolder } from '../support/scratch.ts';
import { cloneOf, refreshClone } from './clone.ts';
import { Git, joinRawList } from './git.ts';
import { findCheckout, fullPath, isAddress } from './locate.ts';
import type { Mirror } from './mirror.ts';

export interface Branch {
  commit: string;
  tree: string;
  /** The folder in which it is checked out, or empty. */
  checkedOutAt: string;
}

/** The user's own repository, or the runner's clone of a remote one. Nothing here writes to the user's. */
export class Checkout {
  /** Its top folder, or its address. */
  readonly root: string;
  readonly isRemote: boolean;
  readonly folder: string;
  readonly git: Git;

  /** Every job and query comes through here, so the control plane cannot reach a folder by naming it. */
  constructor(root: string) {
    if (!isAllowed(root)) fail('repo.not_allowed', root);
    this.root = root;
    this.isRemote = isAddress(root);
    this.folder = this.isRemote ? cloneOf(root) : root;
    this.git = Git.asUser(this.folder).with(this.isRemote ? { GIT_DIR: this.folder } : {});
  }

  /** Git runs only inside allowed folders, and a refusal does not tell whether a path exists. */
  static async around(typed: string): Promise<Checkout> {
    if (isAddress(typed)) {
      const checkout = new Checkout(typed);
      await refreshClone(typed);
      return checkout;
    }
    const path = fullPath(typed);
    if (isAllowed(path)) return new Checkout(path);
    const real = realPathOf(path);
    const isInside = allowedRepositories().some((root) => join(real, sep).startsWith(join(root, sep)));
    return new Checkout(isInside ? await findCheckout(real) : resolve(path));
  }

  /** The folder that `typed` names within this repository, unless that is its top. */
  subfolder(typed: string): string | undefined {
    return this.isRemote
      ? undefined
      : relative(realPathOf(this.root), realPathOf(fullPath(typed))) || undefined;
  }

  async resolveBase(wanted = 'HEAD'): Promise<Base> {
    const parse = async (...args: string[]): Promise<string | undefined> => {
      const { code, stdout } = await this.git.attempt(['rev-parse', '--verify', '--quiet', ...args]);
      return code === 0 ? stdout.toString().trim() : undefined;
    };
    const [commit, fullName] = await Promise.all([
      parse('--end-of-options', `${wanted}^{commit}`),
      parse('--symbolic-full-name', '--end-of-options', wanted),
    ]);
    if (!commit || !/^[0-9a-f]+$/.test(commit)) {
      if (!this.isRemote) await findCheckout(this.root);
      return wanted === 'HEAD' ? fail('repo.no_commits', this.root) : fail('base.unknown', wanted);
    }
    const branch = fullName?.match(/^refs\/heads\/(.+)/)?.[1];
    return { name: branch ?? wanted, isBranch: branch !== undefined && !this.isRemote, commit };
  }

  async isOn(commit: string): Promise<boolean> {
    if (this.isRemote) return false;
    return (await this.git.attempt(['rev-parse', 'HEAD'])).stdout.toString().trim() === commit;
  }

  hasIdentity(): Promise<boolean> {
    return this.git.succeeds(['var', 'GIT_AUTHOR_IDENT']);
  }

  async recentBranches(count: number): Promise<string[]> {
    const format = ['--sort=-committerdate', `--count=${count}`, '--format=%(refname:lstrip=2)'];
    return (await this.git.text(['for-each-ref', ...format, 'refs/heads'])).split('\n').filter(Boolean);
  }

  async branch(name: string): Promise<Branch | undefined> {
    const ref = `refs/heads/${name}`;
    const format = '--format=%(refname)%00%(objectname)%00%(tree)%00%(worktreepath)';
    const [found, commit = '', tree = '', checkedOutAt = ''] = (
      await this.git.text(['for-each-ref', '--count=1', format, ref])
    ).split('\0');
    return found === ref ? { commit, tree, checkedOutAt } : undefined;
  }

  /** The paths that differ from HEAD, staged or not, and those that are neither tracked nor ignored. */
  async uncommittedPaths(): Promise<string[]> {
    if (this.isRemote) return [];
    const options = ['--porcelain', '-z', '--no-renames', '--untracked-files=all', '--ignore-submodules=all'];
    return (await this.git.rawList(['status', ...options])).map((entry) => entry.slice(3));
  }

  /** The base with these working files, as a tree in the mirror. It has an index of its own, so the user's stays as it is. */
  async snapshot(mirror: Mirror, base: string, paths: string[]): Promise<string> {
    using scratch = scratchFolder();
    const env = { GIT_INDEX_FILE: join(scratch.path, 'index'), GIT_OBJECT_DIRECTORY: mirror.objects };
    const git = this.git.with(env, '-c', 'core.splitIndex=false');
    await git.bytes(['read-tree', base]);
    const input = joinRawList(paths.filter((path) => !path.endsWith('/')));
    await git.bytes(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { input });
    return await git.text(['write-tree']);
  }
}

function realPathOf(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return resolve(path);
  }
}
