import type { Person } from '../protocol/api.ts';
import { fail } from '../protocol/reasons.ts';
import type { Draft } from './draft.ts';
import { formOf, openForm } from './facts.ts';
import { isWriting, openWork, type State, type Work } from './state.ts';
import { refuseNow } from './status.ts';

/** They all go into each prompt, and into a job's row. */
const MAX_CHARS_IN_ALL = 100_000;
const MAX_MESSAGES = 100;

export function addMessage(draft: Draft, by: Person, text: string, isFollowUp: boolean): void {
  const count = draft.state.messages.length;
  const chars = draft.state.messages.reduce((sum, message) => sum + message.text.length, text.length);
  if (text.trim() === '') fail('request.empty');
  if (count >= MAX_MESSAGES || chars > MAX_CHARS_IN_ALL) fail('prompt.too_large');
  draft.record({ type: 'message.sent', id: `m${count + 1}`, text, by, isFollowUp });
}

/** The agent gets it at its next boundary, or else in a run that follows this one. */
export function steer(draft: Draft, by: Person, text: string, interrupt: boolean): void {
  const asking = openForm(draft.state);
  if (draft.state.ended) refuseNow(draft.state);
  if (asking && formOf(asking)?.gate) fail('steer.at_gate');
  addMessage(draft, by, text, false);
  for (const work of openWork(draft.state).filter(isWriting)) {
    if (interrupt && !work.reason) draft.interrupt(work.id, 'pause');
    else draft.revise(work);
  }
}

/** What an attempt that was given up has heard counts for nothing. */
export function noteDelivery(draft: Draft, work: string, id: string): void {
  const open = openWork(draft.state);
  const message = draft.state.messages.find((one) => one.id === id);
  if (!message || !open.some((one) => one.id === work)) return;
  if (message.isDelivered && !message.missedBy?.includes(work)) return;

  const owed = message.missedBy ?? open.filter(isWriting).map((one) => one.id);
  const missedBy = owed.filter((other) => other !== work);
  const isShared = message.isDelivered || missedBy.length > 0;
  draft.record({ type: 'message.delivered', id, ...(isShared && { missedBy }) });
}

/** Items are written side by side, and a message is for all of them. */
export function hasUnheard({ messages }: State, work: Work): boolean {
  return messages.some(({ isDelivered, missedBy }) => !isDelivered || missedBy?.includes(work.id));
}
