import type { Person } from '../protocol/api.ts';
import { fail } from '../protocol/reasons.ts';
import type { Draft } from './draft.ts';
import { formOf, openForm } from './facts.ts';
import { isWriting, openWork, queuedMessages } from './state.ts';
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
  const isOpen = openWork(draft.state).some((open) => open.id === work);
  if (isOpen && queuedMessages(draft.state).some((message) => message.id === id))
    draft.record({ type: 'message.delivered', id });
}
