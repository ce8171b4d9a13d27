import type { Person } from '../protocol/api.ts';
import type { Attachment } from '../protocol/attachments.ts';
import type { Priority } from '../protocol/common.ts';
import type { AgentRun, Facts } from '../protocol/jobs.ts';
import type { Base } from '../protocol/queries.ts';
import type { Failure } from '../protocol/reasons.ts';
import type { Ruling } from '../protocol/review.ts';
import type { Budget } from '../protocol/terms.ts';
import type { Item } from './items.ts';
import type { Path } from './path.ts';
import type { Ending, Place, Spec, WorkStart } from './state.ts';
import type { Slot } from './suggestions/slot.ts';
import type { Node } from './tree.ts';

/** These are stored, so a shape may gain an optional field but never change. */
export type Happening =
  | { type: 'task.created'; spec: Spec }
  | { type: 'task.paused'; reason: Failure }
  /** Undoes a pause or an ending. */
  | { type: 'task.resumed' }
  | { type: 'task.ended'; ending: Ending }
  | { type: 'task.archived'; archived: boolean }
  | { type: 'task.prioritized'; priority: Priority }
  | { type: 'task.budgeted'; budget: Budget }
  | { type: 'task.deleted' }
  | { type: 'task.rebased'; base: Base }
  | { type: 'message.sent'; id: string; text: string; by: Person; isFollowUp: boolean }
  | { type: 'message.delivered'; id: string; missedBy?: string[] }
  | { type: 'attachment.added'; attachment: Attachment }
  | { type: 'attachment.removed'; id: string }
  | { type: 'move.begun'; to: Place }
  | { type: 'move.handover'; work: string | null }
  | { type: 'move.dropped'; reason: Failure }
  | { type: 'move.done'; bundle: string | null }
  | { type: 'tree.appended'; tree: Node }
  | { type: 'tree.closed'; index: number; refusal: Failure | null }
  | { type: 'branch.chosen'; path: Path; taken: boolean }
  | { type: 'items.listed'; path: Path; items: Item[] }
  | { type: 'work.started'; work: WorkStart }
  | { type: 'work.held'; id: string; reason: Failure | null }
  | { type: 'work.done'; id: string; output: unknown; facts?: Partial<Facts>; by?: Person | null }
  | { type: 'work.skipped'; id: string }
  | { type: 'work.failed'; id: string; reason: Failure }
  | { type: 'work.stopped'; id: string; reason: Failure; facts?: Partial<Facts> }
  /** Takes back these attempts, and the choices and lists at these paths. */
  | { type: 'work.superseded'; ids: string[]; paths: Path[] }
  | { type: 'run.recorded'; work: string; step: string; run: AgentRun }
  | { type: 'finding.ruled'; finding: string; ruling: Ruling; by: Person }
  | { type: 'suggestion.changed'; slot: Slot }
  | { type: 'suggestions.dropped' }
  | { type: 'change.seen'; person: string; tree: string }
  | { type: 'request.handled'; key: string };

export type Event = Happening & { at: number };
