import type { Attachment } from '../protocol/attachments.ts';
import { ATTACHMENT_LIMITS } from '../protocol/constants.ts';
import { fail } from '../protocol/reasons.ts';
import type { Draft } from './draft.ts';
import type { State } from './state.ts';

export function isAttached({ attachments }: State, id: unknown): boolean {
  return attachments.some((attachment) => attachment.id === id);
}

/** Attachments that a runner has set aside for this task. */
export interface Claimed {
  runner: string;
  attachments: Attachment[];
}

export function attach(draft: Draft, { runner, attachments }: Claimed): void {
  for (const attachment of attachments) {
    const { state } = draft;
    if (isAttached(state, attachment.id)) continue;
    if (state.moving || state.spec.runner !== runner) fail('task.wrong_state', 'moving to another runner');
    if (state.attachments.length >= ATTACHMENT_LIMITS.count)
      fail('attachment.too_many', String(ATTACHMENT_LIMITS.count));
    draft.record({ type: 'attachment.added', attachment });
  }
}

/** The runner is told by a job, so that one that is away erases it when it is back. */
export function detach(draft: Draft, id: string): void {
  if (!isAttached(draft.state, id)) return;
  draft.record({ type: 'attachment.removed', id });
  draft.dispatch(`detach_${draft.state.version}`, { type: 'detach@1', input: { id } });
}
