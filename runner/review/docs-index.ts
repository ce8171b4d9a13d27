import { DatabaseSync } from 'node:sqlite';
import { LRUCache } from 'lru-cache';
import type { Git } from '../git/git.ts';
import { TreeFiles } from '../git/tree-files.ts';

const IS_PROSE = /\.(mdx?|markdown|rst|txt|adoc|html?)$/i;
const MAX_FILES = 5000;
/** A section, or a piece of a long one. */
const PASSAGE = /[\s\S]{1,900}?(?=\n#{1,6} |$(?![\s\S]))|[\s\S]{1,900}/g;
const PASSAGES_A_CLAIM = 2;

const indexes = new LRUCache<string, DatabaseSync>({ max: 4 });

async function buildIndex(git: Git, tree: string, folders: string[]): Promise<DatabaseSync> {
  const files = new TreeFiles(git, tree);
  const index = new DatabaseSync(':memory:');
  index.exec("CREATE VIRTUAL TABLE passages USING fts5(path, text, tokenize = 'porter unicode61')");
  const insert = index.prepare('INSERT INTO passages VALUES (?, ?)');
  const paths = (await files.paths(...folders)).filter((path) => IS_PROSE.test(path)).slice(0, MAX_FILES);
  for (const path of paths.map((raw) => Buffer.from(raw, 'latin1').toString())) {
    for (const text of (await files.text(path)).match(PASSAGE) ?? []) insert.run(path, text.trim());
  }
  return index;
}

/** The passages of a tree's docs that best match `words`, each under its file's name. */
export async function searchDocs(
  git: Git,
  tree: string,
  folders: string[],
  words: string,
): Promise<string[]> {
  const terms = new Set(words.toLowerCase().match(/[\p{L}\p{N}]{4,}/gu));
  if (folders.length === 0 || terms.size === 0) return [];
  const key = JSON.stringify([tree, folders]);
  const index = indexes.get(key) ?? (await buildIndex(git, tree, folders));
  indexes.set(key, index);

  const query = Array.from(terms, (term) => `"${term}"`).join(' OR ');
  const search = index.prepare(
    'SELECT path, text FROM passages WHERE passages MATCH ? ORDER BY rank LIMIT ?',
  );
  return search.all(query, PASSAGES_A_CLAIM).map(({ path, text }) => `${path}:\n${text}`);
}
