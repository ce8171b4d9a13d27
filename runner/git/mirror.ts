import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { Checkpoint } from '../../core/protocol/evidence.ts';
import { hiddenPaths } from '../secrets/hidden-paths.ts';
import { holdsHiddenFile } from '../secrets/scan-history.ts';
import { makePrivateFolder, namesIn, readJson, writeWhole } from '../support/files.ts';
import { Semaphore } from '../support/semaphore.ts';
import { Git } from './git.ts';

/** Fixed, so that a checkpoint's commit follows from its tree and its base. */
const NOBODY = { NAME: 'Sluice', EMAIL: 'sluice@localhost', DATE: '@1000000000 +0000' };
const IDENTITY = Object.fromEntries(
  Object.entries(NOBODY).flatMap(([key, value]) =>
    ['AUTHOR', 'COMMITTER'].map((role) => [`GIT_${role}_${key}`, value]),
  ),
);

const FETCH_SETTINGS = ['protocol.version=2', 'protocol.file.allow=always', 'fetch.fsckObjects=false'];
const FETCH_OPTIONS = [
  '--quiet',
  '--no-tags',
  '--no-write-fetch-head',
  '--no-recurse-submodules',
  '--update-shallow',
];

function baseRef(commit: string): string {
  return `refs/bases/${commit}`;
}

/**
 * The runner's copy of one repository, in two stores. `history` holds only commits that came from the user and
 * hide nothing, and sandboxes may read it. The mirror proper borrows from it, holds the rest, and is never mounted.
 */
export class Mirror {
  readonly git: Git;
  readonly objects: string;
  readonly historyObjects: string;
  readonly shallowFile: string;
  /** The content of files in Git LFS, each under its hash. */
  readonly lfsStore: string;
  readonly #store: string;
  readonly #history: string;
  readonly #fetching = new Semaphore();
  readonly #trees = new LRUCache<string, string>({ max: 1000 });
  /** These expire long before `prune` could remove a commit that no ref holds. */
  readonly #commits = new LRUCache<string, string>({ max: 1000, ttl: 24 * 60 * 60_000 });

  constructor(folder: string) {
    this.#store = join(folder, 'mirror.git');
    this.#history = join(folder, 'history.git');
    this.objects = join(this.#store, 'objects');
    this.historyObjects = join(this.#history, 'objects');
    this.shallowFile = join(this.#history, 'shallow');
    this.lfsStore = join(this.#store, 'lfs');
    this.git = Git.isolated(this.#store)
      .with({ ...IDENTITY, GIT_SHALLOW_FILE: this.shallowFile })
      .resident();
  }

  /** Brings a commit and its history over from the user's repository, and gives its tree. */
  async fetch(source: string, commit: string, signal?: AbortSignal): Promise<string> {
    const known = this.#trees.get(commit);
    if (known) return known;
    return this.#fetching.run(async () => {
      await this.#create(commit.length === 64 ? 'sha256' : 'sha1');
      const isHere = [this.#history, this.#store].some((store) => existsSync(join(store, baseRef(commit))));
      if (!isHere) await this.#bring(source, commit, signal);
      return this.treeOf(commit);
    }, signal);
  }

  /** It is scanned first, because running sandboxes would see it the moment it reached the shared store. */
  async #bring(source: string, commit: string, signal?: AbortSignal): Promise<void> {
    const scanned = (await this.#isHistoryClean()) ? this.#sharedBases().map((base) => `^${base}`) : [];
    const isSecret = await holdsHiddenFile(
      Git.asUser(source).with({ GIT_NO_REPLACE_OBJECTS: '1' }),
      [commit, ...scanned],
      signal,
    );
    const store = isSecret ? this.#store : this.#history;

    // Only this runner writes here, one fetch at a time, so a lock is what a killed fetch left.
    for (const locked of [join(store, baseRef(commit)), this.shallowFile])
      rmSync(`${locked}.lock`, { force: true });
    await Git.asUser(store)
      .with(
        { GIT_DIR: store, GIT_SHALLOW_FILE: this.shallowFile },
        ...FETCH_SETTINGS.flatMap((setting) => ['-c', setting]),
      )
      .bytes(['fetch', ...FETCH_OPTIONS, source, `${commit}:${baseRef(commit)}`], { signal });
  }

  async treeOf(commit: string): Promise<string> {
    const tree = this.#trees.get(commit) ?? (await this.git.text(['rev-parse', `${commit}^{tree}`]));
    this.#trees.set(commit, tree);
    return tree;
  }

  async sharesHistoryOf(base: string): Promise<boolean> {
    return existsSync(join(this.#history, baseRef(base))) && (await this.#isHistoryClean());
  }

  #sharedBases(): string[] {
    return namesIn(join(this.#history, baseRef(''))).filter((name) => !name.endsWith('.lock'));
  }

  /** The owner may since have hidden a file that is already in the shared store. */
  async #isHistoryClean(): Promise<boolean> {
    const [path, rule] = [join(this.#history, 'scan.json'), hiddenPaths().key];
    const last = readJson<{ rule: string; isClean: boolean }>(path);
    if (last?.rule === rule) return last.isClean;
    const isClean = !(await holdsHiddenFile(this.git, this.#sharedBases()));
    writeWhole(path, JSON.stringify({ rule, isClean }));
    return isClean;
  }

  /** A private commit of a checkpoint's tree, or the base itself if nothing has changed. */
  async commitOf({ base, tree }: Pick<Checkpoint, 'base' | 'tree'>): Promise<string> {
    if (this.#trees.get(base) === tree) return base;
    const commit =
      this.#commits.get(base + tree) ??
      (await this.git.text(['commit-tree', '-p', base, '-m', 'Checkpoint', tree]));
    this.#commits.set(base + tree, commit);
    return commit;
  }

  /** Keeps a checkpoint under `refs/sluice/TASK/NAME`. */
  async keep(task: string, name: string, checkpoint: Pick<Checkpoint, 'base' | 'tree'>): Promise<void> {
    const ref = `refs/sluice/${task}/${name}`;
    rmSync(join(this.#store, `${ref}.lock`), { force: true });
    await this.git.bytes(['update-ref', ref, await this.commitOf(checkpoint)]);
  }

  async refsOf(task: string, ...filters: string[]): Promise<string[]> {
    if (!existsSync(this.#store)) return [];
    const refs = await this.git.text([
      'for-each-ref',
      '--format=%(refname)',
      ...filters,
      `refs/sluice/${task}`,
    ]);
    return refs.split('\n').filter(Boolean);
  }

  /** Whether a checkpoint's tree is here, with every file of it. */
  async has({ base, tree }: Pick<Checkpoint, 'base' | 'tree'>): Promise<boolean> {
    if (this.#trees.get(base) === tree || this.#commits.has(base + tree)) return true;
    return this.git.succeeds(['diff-tree', '-r', '--shortstat', base, tree]);
  }

  /** Frees what only deleted tasks held. */
  async prune(): Promise<void> {
    if (existsSync(this.#store)) await this.git.bytes(['prune', '--expire=2.weeks.ago']);
  }

  isAncestor(ancestor: string, commit: string): Promise<boolean> {
    return this.git.succeeds(['merge-base', '--is-ancestor', ancestor, commit]);
  }

  async #create(format: string): Promise<void> {
    for (const store of [this.#history, this.#store].filter((path) => !existsSync(path))) {
      const partial = `${store}.partial`;
      rmSync(partial, { recursive: true, force: true });
      await Git.isolated(makePrivateFolder(partial)).bytes([
        'init',
        '--bare',
        '--template=',
        `--object-format=${format}`,
      ]);
      if (store === this.#store) {
        writeWhole(join(partial, 'objects/info/alternates'), '../../history.git/objects\n');
        // Installed packages are never part of a change, even in a project that forgot to ignore them.
        writeWhole(join(partial, 'info/exclude'), 'node_modules/\n__pycache__/\n');
      }
      renameSync(partial, store);
    }
  }
}
