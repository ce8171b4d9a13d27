import { unmatched } from '../../diagnostics/multiset.ts';
import type { Edit } from '../../edits/edits.ts';
import { isTestCode } from '../../edits/file-kinds.ts';
import type { Doubt } from '../doubt.ts';
import { compareTests } from './compare.ts';
import type { Piece } from './parse.ts';
import { skippedTests } from './skips.ts';
import { weakenedTests } from './weakened.ts';

/** What the source says became of the base's tests, by name. The comparison of the two runs builds on it. */
export interface Fates {
  /** Those that a warning already covers. */
  doubted: Set<string>;
  /** Those that go on under other names. */
  heirs: Map<string, string[]>;
  /** Of all the tests in the changed files, on either side. */
  names: Set<string>;
  /** The change's tests that the base does not have as they are. */
  written: Pick<Piece, 'path' | 'name'>[];
}

export function testDoubts(edits: Edit[]): { doubts: Doubt[]; fates: Fates } {
  const comparison = compareTests(edits);
  const { lineages } = comparison;
  const removed = lineages.filter(({ heirs }) => heirs.length === 0).map(({ old }) => old);
  const skipped = new Set(skippedTests(comparison));
  const weakened = new Set(weakenedTests(comparison).filter((test) => !skipped.has(test)));
  const doubts = [
    ...removed.map(doubt('tests.removed')),
    ...[...skipped].map(doubt('tests.skipped')),
    ...[...weakened].map(doubt('tests.weakened')),
    ...edits
      .filter(({ from, isUnread, status }) => isUnread && status !== 'added' && isTestCode(from))
      .map(({ path }): Doubt => ({ code: 'tests.unread', path })),
  ];

  // A focus or a skipped suite stops the other tests of its file too.
  const stopped = new Set([...skipped].map(({ path }) => path));
  const doubted = lineages.filter(
    ({ heirs: [heir] }) => !heir || weakened.has(heir) || stopped.has(heir.path),
  );
  const renamed = lineages.filter(({ old, heirs: [heir] }) => heir && heir.name !== old.name);
  const [before, after] = [
    comparison.files.flatMap(({ before }) => before?.tests ?? []),
    comparison.files.flatMap(({ after }) => after?.tests ?? []),
  ];
  const reported = (name: string): string => name.replace(/\\(.)/g, '$1');
  return {
    doubts,
    fates: {
      doubted: new Set(doubted.map(({ old }) => reported(old.name))),
      heirs: new Map(
        renamed.map(({ old, heirs }) => [reported(old.name), heirs.map(({ name }) => reported(name))]),
      ),
      names: new Set([...before, ...after].map(({ name }) => reported(name))),
      written: unmatched(before, after, ({ name, body }) => `${name}\n${body}`).map(({ path, name }) => ({
        path,
        name: reported(name),
      })),
    },
  };
}

function doubt(code: Doubt['code']): (test: Piece) => Doubt {
  return ({ path, name }) => ({ code, path, label: name ? `"${name}" in ${path}` : path });
}
