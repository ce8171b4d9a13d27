interface Commit {
  tree: string;
  parents: string[];
}

/** A model of git's objects. A tree is a set of named edits, and equal trees have one hash. */
export class History {
  readonly root: string;
  readonly #hashes = new Map<string, string>();
  readonly #contents = new Map<string, string[] | Commit>();

  constructor() {
    this.root = this.commit(this.tree([]), []);
  }

  tree(edits: string[]): string {
    const sorted = [...new Set(edits)].sort();
    const key = sorted.join();
    if (!this.#hashes.has(key)) this.#hashes.set(key, this.#store(sorted));
    return this.#hashes.get(key);
  }

  commit(tree: string, parents: string[]): string {
    return this.#store({ tree, parents });
  }

  editsOf(tree: string): string[] {
    return this.#contents.get(tree);
  }

  treeOf(commit: string): string {
    return this.#contents.get(commit).tree;
  }

  diffOf(tree: string): string {
    return `[${this.editsOf(tree)}]`;
  }

  isAncestor(ancestor: string, commit: string): boolean {
    const { parents } = this.#contents.get(commit);
    return ancestor === commit || parents.some((parent) => this.isAncestor(ancestor, parent));
  }

  #store(content: string[] | Commit): string {
    const hash = String(this.#contents.size).padStart(40, '0');
    this.#contents.set(hash, content);
    return hash;
  }
}
