export const CALLERS = ['stranger', 'link', 'runner', 'viewer', 'approver', 'member', 'owner'];

const owners = ['owner'];
const members = ['member', ...owners];
const approvers = ['approver', ...members];
const people = ['viewer', ...approvers];
const runners = ['runner'];
const links = ['link'];
const nobody = [];

/** Whom each route lets in. `link` holds a share link. Every other caller must get 401 or 403. */
export const ACCESS = {
  'POST /api/setup': nobody,
  'POST /api/sign-in': CALLERS,
  'POST /api/join': CALLERS,
  'POST /api/join/preview': CALLERS,
  'POST /api/sign-in/passkey': CALLERS,
  'POST /api/sign-in/passkey/options': CALLERS,
  'POST /api/pairings': CALLERS,
  'POST /api/logins': CALLERS,

  'GET /api/runner/socket': runners,
  'GET /api/runner/me': runners,
  'GET /api/runner/tasks/:id/documents/:name': runners,

  'GET /api/me': people,
  'POST /api/sign-out': people,
  'POST /api/links': people,
  'GET /api/tokens': people,
  'POST /api/tokens': people,
  'DELETE /api/tokens/:id': people,
  'POST /api/me': people,
  'POST /api/recovery-code': people,
  'GET /api/passkeys': people,
  'POST /api/passkeys': people,
  'POST /api/passkeys/options': people,
  'DELETE /api/passkeys/:id': people,
  'GET /api/logins/:code': people,
  'POST /api/logins/:code/confirm': people,

  'GET /api/people': people,
  'POST /api/people/:id/role': owners,
  'POST /api/people/:id/reset': owners,
  'DELETE /api/people/:id': owners,
  'GET /api/audit': owners,
  'GET /api/invitations': owners,
  'POST /api/invitations': owners,
  'DELETE /api/invitations/:id': owners,

  'GET /api/runners': people,
  'POST /api/runners/:id/sharing': members,
  'POST /api/runners/:id/drain': members,
  'POST /api/runners/:id/undrain': members,
  'DELETE /api/runners/:id': members,
  'GET /api/runners/:id/agents': members,
  'POST /api/runners/:id/agents/test': members,
  'GET /api/pairings/:code': members,
  'POST /api/pairings/:code/confirm': members,

  'POST /api/survey': members,
  'POST /api/uploads': members,
  'POST /api/repositories': members,
  'GET /api/repositories': people,
  'GET /api/templates': members,
  'POST /api/templates': members,
  'DELETE /api/templates/:id': members,

  'GET /api/tasks': people,
  'GET /api/inbox/socket': people,
  'POST /api/inbox/pause': members,
  'POST /api/inbox/resume': members,
  'POST /api/inbox/rebuild': owners,

  'POST /api/tasks': members,
  'POST /api/demo': members,

  'GET /api/tasks/:id': people,
  'GET /api/tasks/:id/diff': people,
  'GET /api/tasks/:id/comparison': people,
  'GET /api/tasks/:id/file': people,
  'GET /api/tasks/:id/transcript': people,
  'GET /api/tasks/:id/transcript/search': people,
  'GET /api/tasks/:id/socket': people,
  'GET /api/tasks/:id/receipt': people,
  'GET /api/tasks/:id/report': people,
  'POST /api/tasks/:id/seen': people,

  'GET /api/push': people,
  'POST /api/push': people,
  'DELETE /api/push': people,
  'POST /api/push/test': people,

  'GET /api/tasks/:id/shares': members,
  'POST /api/tasks/:id/shares': members,
  'DELETE /api/tasks/:id/shares': members,
  'GET /api/tasks/:id/preview/:parts': members,
  'GET /api/tasks/:id/preview/:parts/diff': members,
  'GET /api/tasks/:id/preview/:parts/transcript': members,
  'GET /api/tasks/:id/preview/:parts/transcript/search': members,
  'GET /api/tasks/:id/preview/:parts/socket': members,
  'GET /api/shared/:secret': links,
  'GET /api/shared/:secret/diff': links,
  'GET /api/shared/:secret/transcript': links,
  'GET /api/shared/:secret/transcript/search': links,
  'GET /api/shared/:secret/socket': links,

  'POST /api/tasks/:id/answer': approvers,
  'POST /api/tasks/:id/approve': approvers,
  'POST /api/tasks/:id/reject': approvers,
  'POST /api/tasks/:id/rule': approvers,

  'POST /api/tasks/:id/retry': members,
  'POST /api/tasks/:id/signal': members,
  'POST /api/tasks/:id/skip': members,
  'POST /api/tasks/:id/prioritize': members,
  'POST /api/tasks/:id/budget': members,
  'POST /api/tasks/:id/steer': members,
  'POST /api/tasks/:id/follow-up': members,
  'POST /api/tasks/:id/push': members,
  'POST /api/tasks/:id/merge': members,
  'POST /api/tasks/:id/cancel': members,
  'POST /api/tasks/:id/pause': members,
  'POST /api/tasks/:id/resume': members,
  'POST /api/tasks/:id/archive': members,
  'POST /api/tasks/:id/unarchive': members,
  'POST /api/tasks/:id/move': members,
  'DELETE /api/tasks/:id': members,
};
