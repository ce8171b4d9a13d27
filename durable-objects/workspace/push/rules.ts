import type { Summary } from '../../../core/engine/view.ts';
import type { Notice, Topic } from '../../../core/protocol/push.ts';
import { permissionsOf, type Role } from '../../../core/protocol/roles.ts';
import { keepStart, reveal } from '../../../core/protocol/text.ts';

const NEEDS = { approval: 'Needs approval', form: 'Needs an answer', escalation: 'Needs a decision' };
const MAX_TEXT_CHARS = 250;
/** How long a page that claims to be visible has to confirm it. A sleeping laptop's socket claims so too. */
const CONFIRM_MS = 15_000;

/** The words for a state that is worth a notice, and else nothing. A notice goes out when they change. */
export function momentOf({ status, waitingFor, reason }: Summary): string {
  if (waitingFor) return NEEDS[waitingFor];
  if (status === 'paused') return reason === 'task.paused' ? '' : 'Paused';
  return status === 'failed' ? 'Failed' : status === 'done' ? 'Done' : '';
}

export function noticeOf(task: Summary): Notice {
  const plain = (text: string): string => keepStart(reveal(text), MAX_TEXT_CHARS);
  return {
    title: plain(`${momentOf(task)}: ${task.title}`),
    body: plain(task.headline),
    path: `/tasks/${task.id}`,
  };
}

/** Who a task concerns. */
export interface Concern {
  summary: Summary;
  requester: string;
  barredApprovers: string[];
}

/** Under which topic a person hears of a task, if at all. Nobody is called to a gate that would refuse them. */
export function topicFor(
  { summary: { status, waitingFor }, requester, barredApprovers }: Concern,
  { personId, role }: { personId: string; role: Role },
  runnerAllows: boolean,
): Topic | undefined {
  const isOwn = personId === requester;
  if (!waitingFor) return isOwn ? (status === 'failed' || status === 'done' ? status : 'waiting') : undefined;

  const isBarred = waitingFor === 'approval' && barredApprovers.includes(personId);
  if (isBarred || !runnerAllows || !permissionsOf(role).includes('approve')) return undefined;
  if (isOwn) return 'waiting';
  return waitingFor === 'approval' ? 'review' : undefined;
}

/** What one of a person's open pages has said of itself. */
export interface Presence {
  isVisible: boolean;
  lastVisibleAt: number;
}

/** When a notice of something that happened `at` may go out. Null once a visible page has shown it. */
export function heldUntil(at: number, pages: Presence[]): number | null {
  if (pages.some((page) => page.lastVisibleAt >= at)) return null;
  return pages.some((page) => page.isVisible) ? at + CONFIRM_MS : at;
}
