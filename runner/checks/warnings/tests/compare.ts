import type { Edit } from '../../edits/edits.ts';
import { gainedWords } from './assertions.ts';
import { type Lineage, pairTests } from './pair.ts';
import { type Piece, parseTestFile, type TestFile } from './parse.ts';
import type { Words } from './words.ts';

/** The tests of a change's files, set against those that the base has there. */
export interface Comparison {
  files: { before: TestFile | undefined; after: TestFile | undefined }[];
  lineages: Lineage[];
  /** The tests of the base that this one carries on. */
  ancestorsOf(test: Piece): Piece[];
  /** The words that a file gained outside its tests. */
  sharedIn(path: string): Words;
}

export function compareTests(edits: Edit[]): Comparison {
  const files = edits.map(({ path, from, before, after, status }) => ({
    before: status === 'added' ? undefined : parseTestFile(from, before),
    after: status === 'deleted' ? undefined : parseTestFile(path, after),
  }));
  const gains = new Map(
    files.map(({ before, after }) => [
      after?.rest.path,
      gainedWords(before ? [before.rest] : [], after ? [after.rest] : []),
    ]),
  );
  const sharedIn = (path: string): Words => gains.get(path) ?? new Map();
  const renames = new Map(edits.map(({ from, path }) => [from, path]));
  const lineages = pairTests(
    files
      .flatMap(({ before }) => before?.tests ?? [])
      .map((test) => ({ ...test, path: renames.get(test.path) ?? test.path })),
    files.flatMap(({ after }) => after?.tests ?? []),
    sharedIn,
  );
  const descent = Map.groupBy(
    lineages.flatMap(({ old, heirs }) => heirs.map((heir) => ({ old, heir }))),
    ({ heir }) => heir,
  );
  return {
    files,
    lineages,
    sharedIn,
    ancestorsOf: (test) => (descent.get(test) ?? []).map(({ old }) => old),
  };
}
