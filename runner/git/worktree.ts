import { existsSync, lstatSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { makePrivateFolder } from '../support/files.ts';
import { discard } from '../support/trash.ts';
import { type Git, joinRawList } from './git.ts';
import type { Mirror } from './mirror.ts';

/**
 * A folder of files that a sandbox may have written to. Its index lies outside it and git is always told
 * where the store is, so nothing in the folder is read as configuration.
 */
export class Worktree {
  readonly folder: string;
  readonly path: string;
  readonly index: string;
  readonly #git: Git;
  /** The tree that the index holds, if known. */
  #tree: string | undefined;
  /** Nothing has run here since the folder held exactly `#tree`. */
  #pristine = false;
  /** Untracked paths that setup made. They are not the agent's work. */
  #leftovers: string[] = [];

  constructor(mirror: Mirror, folder: string) {
    this.folder = folder;
    this.path = makePrivateFolder(join(folder, 'files'));
    this.index = join(folder, 'index');
    this.#git = mirror.git.with({ GIT_WORK_TREE: this.path, GIT_INDEX_FILE: this.index }, '-C', this.path);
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
    if (!this.#pristine) {
      this.#leftovers = [];
      const [edits, strays] = await Promise.all([this.#edits(), this.#untracked('--directory')]);
      for (const path of strays) discard(this.#locate(path));
      this.#pristine = edits.length === 0 && from !== undefined;
    }
    if (this.#pristine && from === tree) return;

    const how = this.#pristine && from ? ['-m', '-u', from] : ['--reset', '-u'];
    [this.#tree, this.#pristine] = [undefined, false];
    await this.#git.bytes(['read-tree', ...how, tree]);
    [this.#tree, this.#pristine] = [tree, true];
  }

  /** Undoes edits to tracked files, and leaves the rest. */
  async restoreTracked(): Promise<void> {
    const paths = (await this.#edits()).map((edit) => edit.path);
    if (paths.length > 0)
      await this.#git.bytes(['checkout-index', '-f', '-u', '-z', '--stdin'], { input: joinRawList(paths) });
  }

  /** Keeps all that setup did out of later snapshots. */
  async disownChanges(): Promise<void> {
    await this.restoreTracked();
    this.#leftovers = await this.#untracked('--exclude-standard');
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
    const written = [...edits.filter((edit) => !edit.deleted).map((edit) => edit.path), ...added];
    await this.#updateIndex(['--force-remove'], deleted);
    await this.#updateIndex(['--add', '--replace'], written);
    this.#tree = await this.#git.text(['write-tree']);
    return this.#tree;
  }

  async #updateIndex(options: string[], paths: string[]): Promise<void> {
    if (paths.length > 0)
      await this.#git.bytes(['update-index', ...options, '-z', '--stdin'], { input: joinRawList(paths) });
  }

  async #edits(): Promise<{ path: string; deleted: boolean }[]> {
    if (!existsSync(this.index)) return [];
    const fields = await this.#git.rawList(['diff-files', '--name-status', '--ignore-submodules=all', '-z']);
    return fields.flatMap((path, at) => (at % 2 === 1 ? [{ path, deleted: fields[at - 1] === 'D' }] : []));
  }

  #untracked(...options: string[]): Promise<string[]> {
    return this.#git.rawList(['ls-files', '--others', '-z', ...options]);
  }

  /** A scaffolder's own `git init` would hide its files from git, so such a repository is dissolved. */
  async #newFiles(): Promise<string[]> {
    const leftovers = new Set(this.#leftovers);
    const paths = (await this.#untracked('--exclude-standard')).filter((path) => !leftovers.has(path));
    const nested = paths.filter((path) => path.endsWith('/')).map((path) => this.#locate(`${path}.git`));
    const found = nested.filter((path) => lstatSync(path, { throwIfNoEntry: false }));
    for (const path of found) discard(path);
    return found.length > 0 ? this.#newFiles() : paths;
  }

  #locate(rawPath: string): Buffer {
    return Buffer.concat([Buffer.from(`${this.path}/`), Buffer.from(rawPath, 'latin1')]);
  }
}
