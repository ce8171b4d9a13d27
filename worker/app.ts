import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import { MAX_BODY } from '../core/protocol/constants.ts';
import { fail } from '../core/protocol/reasons.ts';
import { refuseUnguarded } from './auth/guard.ts';
import { sameSite } from './auth/same-site.ts';
import { errorResponse } from './errors.ts';
import { router } from './route.ts';
import { accountRoutes } from './routes/account.ts';
import { attachmentRoutes } from './routes/attachments.ts';
import { entranceRoutes } from './routes/entrance.ts';
import { inboxRoutes } from './routes/inbox.ts';
import { invitationRoutes } from './routes/invitations.ts';
import { newTaskRoutes } from './routes/new-task.ts';
import { pairingRoutes } from './routes/pairings.ts';
import { passkeyRoutes } from './routes/passkeys.ts';
import { peopleRoutes } from './routes/people.ts';
import { pushRoutes } from './routes/push.ts';
import { receiptRoutes } from './routes/receipts.ts';
import { repositoryRoutes } from './routes/repositories.ts';
import { roundRoutes } from './routes/rounds.ts';
import { runnerSideRoutes } from './routes/runner-side.ts';
import { runnerRoutes } from './routes/runners.ts';
import { setUpRoutes } from './routes/set-up.ts';
import { sharedRoutes } from './routes/shared.ts';
import { shareRoutes } from './routes/shares.ts';
import { taskActionRoutes } from './routes/task-actions.ts';
import { taskRoutes } from './routes/tasks.ts';
import { templateRoutes } from './routes/templates.ts';
import { isUpgrade } from './socket.ts';

const safetyHeaders = secureHeaders({ strictTransportSecurity: false });

export const app = router();

app.onError(errorResponse);
app.use(sameSite);
app.use((c, next) => {
  if (isUpgrade(c)) return next();
  c.header('cache-control', 'no-store');
  return safetyHeaders(c, next);
});
app.use(bodyLimit({ maxSize: MAX_BODY.bytes, onError: () => fail('request.too_large', MAX_BODY.words) }));
app.use(refuseUnguarded);

for (const routes of [
  setUpRoutes,
  entranceRoutes,
  invitationRoutes,
  passkeyRoutes,
  pairingRoutes,
  peopleRoutes,
  runnerSideRoutes,
  accountRoutes,
  runnerRoutes,
  repositoryRoutes,
  inboxRoutes,
  newTaskRoutes,
  taskRoutes,
  roundRoutes,
  attachmentRoutes,
  templateRoutes,
  receiptRoutes,
  pushRoutes,
  shareRoutes,
  sharedRoutes,
  taskActionRoutes,
]) {
  app.route('/api', routes);
}
