import type { Remark } from '../../../core/protocol/common.ts';
import { keepStart, someOf } from '../../../core/protocol/text.ts';

/** Each code with how its warning starts, and how a file's risk names it. Warnings come in this order. */
export const DOUBTS = {
  'checks.changed': ['The change alters what the checks run', 'alters what the checks run'],
  'tests.removed': ['The change removes tests', 'removes tests'],
  'tests.skipped': ['The change skips tests', 'skips tests'],
  'tests.weakened': ['The change drops or loosens assertions', 'drops assertions'],
  'tests.unread': ['The change edits tests that are too large to compare', 'too large to compare'],
  'suppressions.added': ['The change silences a linter, a type checker or coverage', 'adds a suppression'],
  'paths.protected': ['The change touches protected paths', 'protected'],
  'paths.run_outside': [
    'The change touches what runs by itself outside the sandbox',
    'runs outside the sandbox',
  ],
  'links.outward': [
    'The change adds links that may lead out of the repository',
    'links out of the repository',
  ],
  'credential.added': ['The change adds what looks like a credential to', 'may hold a credential'],
} as const;

type Code = keyof typeof DOUBTS;

/** One thing in one file that no check can settle. */
export interface Doubt {
  code: Code;
  path: string;
  /** What the warning calls it, if not by its path. */
  label?: string;
}

const LABEL_CHARS = 200;

/** One warning for each code. */
export function asWarnings(doubts: Doubt[]): Remark[] {
  return Object.entries(DOUBTS).flatMap(([code, [lead]]) => {
    const labels = doubts.flatMap((doubt) =>
      doubt.code === code ? [keepStart(doubt.label ?? doubt.path, LABEL_CHARS)] : [],
    );
    return labels.length > 0 ? [{ code, message: `${lead}: ${someOf([...new Set(labels)])}.` }] : [];
  });
}
