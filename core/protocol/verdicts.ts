import type { CheckResult, Verdict } from './evidence.ts';
import { plural } from './text.ts';

type Judged = Pick<CheckResult, 'name' | 'verdict' | 'blocking'>;

export function isGreen(verdict: Verdict): boolean {
  return verdict === 'passed' || verdict === 'fixed';
}

/** At least one blocking check ran, and every blocking check is green. */
export function isProven(checks: Judged[]): boolean {
  const blocking = checks.filter((check) => check.blocking);
  return blocking.length > 0 && blocking.every((check) => isGreen(check.verdict));
}

const TROUBLES: [Verdict, string][] = [
  ['regressed', 'New failures in'],
  ['skipped', 'Could not run'],
  ['flaky', 'Unsteady results in'],
  ['pre-existing', 'No new failures, but old ones remain in'],
];

/** All the evidence in one line. */
export function verdictLine(checks: Judged[], warnings: unknown[]): string {
  const doubts =
    warnings.length === 1 ? ' 1 warning needs a look.' : ` ${warnings.length} warnings need a look.`;
  return headline(checks) + (warnings.length > 0 ? doubts : '');
}

/** The checks in one sentence, worst news first. */
export function headline(checks: Judged[]): string {
  if (checks.length === 0) return 'No checks were found, so nothing is proved.';
  for (const [verdict, words] of TROUBLES) {
    const names = checks.filter((check) => check.verdict === verdict).map((check) => check.name);
    if (names.length > 0) return `${words} ${names.join(', ')}.`;
  }
  return `${plural(checks.length, 'check')} passed.`;
}
