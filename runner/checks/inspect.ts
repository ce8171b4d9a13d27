import type { Remark } from '../../core/protocol/common.ts';
import type { ChangedFile, Insights } from '../../core/protocol/evidence.ts';
import { someOf } from '../../core/protocol/text.ts';
import { type Span, unifiedDiff } from '../git/diff.ts';
import type { Mirror } from '../git/mirror.ts';
import { filesWithNewCredentials } from '../secrets/find-credentials.ts';
import { hiddenPaths } from '../secrets/hidden-paths.ts';
import { findInstructions } from './attention/instructions.ts';
import { rankRisks } from './attention/risks.ts';
import { readEdits } from './edits/edits.ts';
import type { Plan } from './plan.ts';
import { asWarnings, type Doubt } from './warnings/doubt.ts';
import { fileDoubts } from './warnings/files.ts';
import { type Fates, testDoubts } from './warnings/tests/doubts.ts';

export interface Inspection extends Pick<Insights, 'risks' | 'instructions' | 'gaps'> {
  /** Doubts that no check can settle. Each holds the task for a person. */
  warnings: Remark[];
  fates: Fates;
  changed: ChangedFile[];
}

const UNSCANNED: Remark = {
  code: 'credential.unscanned',
  message: 'The change is too large to search all of it for credentials.',
};

/** All that can be told from reading a change, without running any of it. */
export async function inspectChange(mirror: Mirror, plan: Plan, span: Span): Promise<Inspection> {
  const [edits, diff] = await Promise.all([
    readEdits(mirror, span),
    unifiedDiff(mirror, span, '--unified=0', '--text'),
  ]);
  const tests = testDoubts(edits);
  const doubts = [
    ...tests.doubts,
    ...(await fileDoubts(mirror.git, plan, span.base, edits)),
    ...(await filesWithNewCredentials(String(diff.bytes))).map(
      (path): Doubt => ({ code: 'credential.added', path }),
    ),
  ];

  const hidden = hiddenPaths();
  const { instructions, gaps: unlisted } = findInstructions(
    edits.filter(({ path }) => !hidden.includes(Buffer.from(path).toString('latin1'))),
  );
  const { risks, gaps: unranked } = rankRisks(edits, doubts, new Set(instructions.map(({ path }) => path)));
  const unread = edits.filter(({ isUnread, lines }) => isUnread && lines).map(({ path }) => path);
  return {
    warnings: [...asWarnings(doubts), ...(diff.cut ? [UNSCANNED] : [])],
    fates: tests.fates,
    changed: edits,
    risks,
    instructions,
    gaps: [
      ...unranked,
      ...unlisted,
      ...(unread.length > 0
        ? [`Too large to search for instructions and suppressions: ${someOf(unread)}.`]
        : []),
    ],
  };
}
