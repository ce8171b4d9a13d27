import type { Edit } from '../../edits/edits.ts';
import { isTestCode } from '../../edits/file-kinds.ts';
import type { Doubt } from '../doubt.ts';
import { compareTests } from './compare.ts';
import type { Piece } from './parse.ts';
import { skippedTests } from './skips.ts';
import { weakenedTests } from './weakened.ts';

export function testDoubts(edits: Edit[]): Doubt[] {
  const comparison = compareTests(edits);
  const removed = comparison.lineages.filter(({ heirs }) => heirs.length === 0).map(({ old }) => old);
  const skipped = new Set(skippedTests(comparison));
  const weakened = weakenedTests(comparison).filter((test) => !skipped.has(test));
  return [
    ...removed.map(doubt('tests.removed')),
    ...[...skipped].map(doubt('tests.skipped')),
    ...weakened.map(doubt('tests.weakened')),
    ...edits
      .filter(({ from, isUnread, status }) => isUnread && status !== 'added' && isTestCode(from))
      .map(({ path }): Doubt => ({ code: 'tests.unread', path })),
  ];
}

function doubt(code: Doubt['code']): (test: Piece) => Doubt {
  return ({ path, name }) => ({ code, path, label: name ? `"${name}" in ${path}` : path });
}
