import type { State } from './state.ts';

/** The ids of those who asked for the work, where the repository wants someone else to approve it. */
export function barredApprovers({ spec, messages }: State): string[] {
  if (!spec.requireOtherApprover) return [];
  const followers = messages.filter((message) => message.isFollowUp).map((message) => message.by.id);
  return [...new Set([spec.createdBy.id, ...followers])];
}
