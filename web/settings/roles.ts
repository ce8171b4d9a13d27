import type { Role } from '../../core/protocol/roles.ts';

export const ROLE_WORDS: Record<Role, { label: string; hint: string }> = {
  owner: { label: 'Owner', hint: 'Does all that a member does, manages people and reads the audit log.' },
  member: { label: 'Member', hint: 'Starts, approves and shares tasks, and pairs runners.' },
  approver: { label: 'Approver', hint: 'Sees every task, and approves it or asks for changes.' },
  viewer: { label: 'Viewer', hint: 'Sees every task, and changes nothing.' },
};
