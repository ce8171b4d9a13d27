import type { Git } from './git.ts';

/** A commit's or a tree's files, read from the store. */
export class TreeFiles {
  readonly git: Git;
  readonly tree: string;
  #top: Promise<string[]> | undefined;

  constructor(git: Git, tree: string) {
    this.git = git;
    this.tree = tree;
  }

  /** The names in the top folder. */
  top(): Promise<string[]> {
    this.#top ??= this.git.rawList(['ls-tree', '--full-tree', '--name-only', '-z', this.tree]);
    return this.#top;
  }

  /** Whether the top folder has a name that is, or matches, `name`. */
  async has(name: string | RegExp): Promise<boolean> {
    return (await this.top()).some((found) => (typeof name === 'string' ? found === name : name.test(found)));
  }

  /** The paths of the files below these folders, or of all files. */
  paths(...folders: string[]): Promise<string[]> {
    return this.git.rawList([
      'ls-tree',
      '--full-tree',
      '-r',
      '--name-only',
      '-z',
      this.tree,
      '--',
      ...folders,
    ]);
  }

  /** Empty if there is no such file. */
  async text(path: string): Promise<string> {
    return new TextDecoder().decode(await this.git.file(this.tree, path));
  }

  /** The texts of the top folder's files whose names match, joined. */
  async textOfAll(pattern: RegExp): Promise<string> {
    const names = (await this.top()).filter((name) => pattern.test(name));
    return (await Promise.all(names.map((name) => this.text(name)))).join('\n');
  }
}
