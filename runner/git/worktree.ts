import { existsSync, lstatSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { makePrivateFolder, unlock } from '../support/files.ts';
import { discard } from '../support/trash.ts';
import { type Git, gitFailure, joinRawList, splitRawList } from './git.ts';
import { withLfs } from './lfs/filters.ts';
import type { Mirror } from './mirror.ts';
import { locate, removeStrays } from './strays.ts';

/** Git only warns about a file that it cannot read or remove, and goes on as if all were well. */
const LOCKED_OUT = /Permission denied/;

/**
 * A folder of files that a sandbox may have written to. Its index lies outside it and git is always told
 * where the store is, so nothing in the folder is read as configuration.
 */
export class Worktree {
  readonly folder: string;
  readonly path: string;
  readonly index: string;
  /** The home folder of the steps that write here. It goes when their work does. */
  readonly home: string;
  readonly #git: Git;
  /** The tree that the index holds, if known. */
  #tree: string | undefined;
  /** Nothing has run here since the folder held exactly `#tree`. */
  #pristine = false;
  /** Untracked paths that setup made. They are not the agent's work. */
  #leftovers = new Set<string>();

  constructor(mirror: Mirror, folder: string) {
    this.folder = folder;
    this.path = makePrivateFolder(join(folder, 'files'));
    this.index = join(folder, 'index');
    this.#git = withLfs(mirror.git, mirror.lfsStore)
      .with({ GIT_WORK_TREE: this.path, GIT_INDEX_FILE: this.index }, '-C', this.path)
      .resident();
    this.home = join(folder, 'home');
    rmSync(`${this.index}.lock`, { force: true });
  }

  get tree(): string | undefined {
    return this.#tree;
  }

  /** Call this before anything runs in the folder. */
  markUsed(): void {
    this.#pristine = false;
  }

  /** Leaves exactly `tree` in the folder, with no other file, ignored or not. */
  async reset(tree: string): Promise<void> {
    const from = this.#tree;
    if (existsSync(this.home)) discard(this.home);
    if (!this.#pristine) {
      this.#leftovers.clear();
      await removeStrays(this.path, await this.#list('ls-files'));
      this.#pristine = from !== undefined && (await this.#edits()).length === 0;
    }
    if (this.#pristine && from === tree) return;

    const how = this.#pristine && from ? ['-m', '-u', from] : ['--reset', '-u'];
    [this.#tree, this.#pristine] = [undefined, false];
    await this.#run(['read-tree', ...how, tree]);
    [this.#tree, this.#pristine] = [tree, true];
  }

  /** Undoes all that has run here, apart from the sandbox's own `.git`. */
  async restoreTree(): Promise<void> {
    await removeStrays(this.path, await this.#list('ls-files'), '.git');
    await this.restoreTracked();
  }

  /** Undoes edits to tracked files, and leaves the rest. */
  async restoreTracked(): Promise<void> {
    const edited = (await this.#edits()).map((edit) => edit.path);
    await this.#forEach(edited, 'checkout-index', '-f', '-u');
  }

  /** Keeps all that setup did out of later snapshots. */
  async disownChanges(): Promise<void> {
    await this.restoreTracked();
    this.#leftovers = new Set(await this.#untracked());
  }

  /**
   * Stores the folder as a tree. `git add` would run `git status` inside a nested repository, under
   * configuration that an agent wrote, so this uses commands that never look into one.
   */
  async snapshot(): Promise<string> {
    const [edits, added] = await Promise.all([this.#edits(), this.#newFiles()]);
    if (this.#tree && edits.length + added.length === 0) return this.#tree;

    this.#tree = undefined;
    const deleted = edits.filter((edit) => edit.deleted).map((edit) => edit.path);
    const written = edits.filter((edit) => !edit.deleted).map((edit) => edit.path);
    await this.#forEach(deleted, 'update-index', '--force-remove');
    await this.#forEach([...written, ...added], 'update-index', '--add', '--replace');
    this.#tree = String(await this.#run(['write-tree'])).trim();
    return this.#tree;
  }

  async #edits(): Promise<{ path: string; deleted: boolean }[]> {
    if (!existsSync(this.index)) return [];
    const fields = await this.#list('diff-files', '--name-status', '--ignore-submodules=all');
    return fields.flatMap((path, at) => (at % 2 === 1 ? [{ path, deleted: fields[at - 1] === 'D' }] : []));
  }

  #untracked(): Promise<string[]> {
    return this.#list('ls-files', '--others', '--exclude-standard');
  }

  /** A scaffolder's own `git init` would hide its files from git, so such a repository is dissolved. */
  async #newFiles(): Promise<string[]> {
    const paths = (await this.#untracked()).filter((path) => !this.#leftovers.has(path));
    const nested = paths.filter((path) => path.endsWith('/')).map((path) => locate(this.path, `${path}.git`));
    const found = nested.filter((path) => lstatSync(path, { throwIfNoEntry: false }));
    for (const path of found) discard(path);
    return found.length > 0 ? this.#newFiles() : paths;
  }

  async #list(...args: string[]): Promise<string[]> {
    return splitRawList(await this.#run([...args, '-z']));
  }

  async #forEach(paths: string[], ...args: string[]): Promise<void> {
    if (paths.length > 0) await this.#run([...args, '-z', '--stdin'], joinRawList(paths));
  }

  /** Takes back any permissions that a sandboxed command took away, and then tries once more. */
  async #run(args: string[], input?: Buffer, isRetry = false): Promise<Buffer> {
    const { code, stdout, stderr } = await this.#git.attempt(args, { input });
    const isLockedOut = LOCKED_OUT.test(stderr);
    if (code === 0 && !isLockedOut) return stdout;
    if (isRetry || !isLockedOut) return gitFailure(args, stderr);
    await unlock(this.path);
    return this.#run(args, input, true);
  }
}
