import type { ChangedFile, Checkpoint } from '../../../core/protocol/evidence.ts';
import { changedFiles } from '../../git/diff.ts';
import type { Mirror } from '../../git/mirror.ts';
import { readTexts } from '../../git/read-texts.ts';
import { isGenerated } from './file-kinds.ts';

export type Span = Pick<Checkpoint, 'base' | 'tree'>;

/** A changed file with both its texts. A side that does not exist is empty. */
export interface Edit extends ChangedFile {
  /** Its path in the base. */
  from: string;
  before: string;
  after: string;
  /** Too large to read, so that both texts are empty. */
  isUnread: boolean;
  isLink: boolean;
}

const LINK_MODE = '120000';
const SUBMODULE_MODE = '160000';

export async function readEdits(mirror: Mirror, span: Span): Promise<Edit[]> {
  const [files, raw] = await Promise.all([
    changedFiles(mirror, span),
    mirror.git.text(['diff-tree', '-r', '--raw', '-z', span.base, span.tree]),
  ]);
  const records = new Map(
    [...raw.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w\0([^\0]+)\0/g)].map(([, oldMode, mode, old, now, path]) => [
      path,
      { mode, old: blobOf(oldMode, old), now: blobOf(mode, now) },
    ]),
  );
  const blobsOf = ({ path, from = path }: ChangedFile) => [records.get(from)?.old, records.get(path)?.now];
  // Git calls a file binary for one NUL, which does not stop it from running. So those are read too, but last.
  const rank = ({ path, lines }: ChangedFile): number => Number(isGenerated(path) || !lines);
  const wanted = files.toSorted((a, b) => rank(a) - rank(b)).flatMap(blobsOf);
  const texts = await readTexts(
    mirror.git,
    wanted.filter((blob) => blob !== undefined),
  );

  return files.map((file) => {
    const sides = blobsOf(file).map((blob) => (blob ? texts.get(blob) : ''));
    const isUnread = sides.includes(undefined);
    const [before = '', after = ''] = isUnread ? [] : sides;
    const isLink = records.get(file.path)?.mode === LINK_MODE;
    return { ...file, from: file.from ?? file.path, before, after, isUnread, isLink };
  });
}

function blobOf(mode: string | undefined, hash: string | undefined): string | undefined {
  return Number(mode) === 0 || mode === SUBMODULE_MODE ? undefined : hash;
}

/** For rules that go by a file's name. To them, a rename deletes one file and adds another. */
export function withoutRenames(edits: Edit[]): Edit[] {
  return edits.flatMap((edit): Edit[] =>
    edit.status === 'renamed'
      ? [
          { ...edit, status: 'deleted', path: edit.from, after: '', isLink: false },
          { ...edit, status: 'added', from: edit.path, before: '' },
        ]
      : [edit],
  );
}
