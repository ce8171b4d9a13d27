import type { Draft } from './draft.ts';
import { refuseNow } from './status.ts';

export function archive(draft: Draft, archived: boolean): void {
  if (!draft.state.ended) refuseNow(draft.state);
  if (draft.state.archived !== archived) draft.record({ type: 'task.archived', archived });
}

/** The storage is erased only once this has reached the runner's queue and the lists. The branch stays. */
export function remove(draft: Draft): void {
  const { ended, moving, spec, version } = draft.state;
  if (!ended || moving) refuseNow(draft.state);
  draft.record({ type: 'task.deleted' });
  draft.dispatch(`forget_${version}`, { type: 'forget@1', input: { repo: spec.repo } });
}
