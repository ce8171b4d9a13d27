import type { Runner } from '../../core/protocol/api.ts';
import { takesTasks } from '../runners/readiness.ts';
import { troubleOf } from '../runners/trouble.ts';
import type { RequestDraft } from './request-draft.ts';

/** The runner that the person chose, even if it has since gone offline, and until then the best on offer. */
export function runnerFor(draft: RequestDraft, runners: Runner[]): Runner | undefined {
  return (
    runners.find(({ id }) => id === draft.runner) ??
    runners.find((runner) => !troubleOf(runner)) ??
    runners.find(takesTasks) ??
    runners[0]
  );
}
