import type { ChangedFile } from '../../../core/protocol/evidence.ts';
import { changedEntries, type Span } from '../../git/diff.ts';
import type { Mirror } from '../../git/mirror.ts';
import { readTexts } from '../../git/read-texts.ts';
import { isGenerated } from './file-kinds.ts';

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

const LINK_MODE = 120000;
const SUBMODULE_MODE = 160000;

export async function readEdits(mirror: Mirror, span: Span): Promise<Edit[]> {
  const entries = await changedEntries(mirror, span);
  const hasText = ({ mode }: { mode: number }): boolean => mode !== 0 && mode !== SUBMODULE_MODE;
  // Git calls a file binary for one NUL, which does not stop it from running. So those are read too, but last.
  const rank = ({ path, lines }: ChangedFile): number => Number(isGenerated(path) || !lines);
  const wanted = entries.toSorted((a, b) => rank(a) - rank(b)).flatMap(({ sides }) => sides.filter(hasText));
  const texts = await readTexts(
    mirror.git,
    wanted.map(({ blob }) => blob),
  );

  return entries.map(({ sides, ...file }) => {
    const both = sides.map((side) => (hasText(side) ? texts.get(side.blob) : ''));
    const isUnread = both.includes(undefined);
    const [before = '', after = ''] = isUnread ? [] : both;
    return {
      ...file,
      from: file.from ?? file.path,
      before,
      after,
      isUnread,
      isLink: sides[1]?.mode === LINK_MODE,
    };
  });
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
