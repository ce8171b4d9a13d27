import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import { fail } from '../core/protocol/reasons.ts';
import { requirePerson } from './auth/caller.ts';
import { sameSite } from './auth/same-site.ts';
import { errorResponse } from './errors.ts';
import { router } from './route.ts';
import { accountRoutes } from './routes/account.ts';
import { entranceRoutes } from './routes/entrance.ts';
import { inboxRoutes } from './routes/inbox.ts';
import { newTaskRoutes } from './routes/new-task.ts';
import { runnerRoutes, runnerSocketRoutes } from './routes/runners.ts';
import { taskActionRoutes } from './routes/task-actions.ts';
import { taskRoutes } from './routes/tasks.ts';
import { isUpgrade } from './socket.ts';

/** Half of Cloudflare's limit on a row, so that a request fits in one together with its prompt. */
const MAX_BODY_BYTES = 1024 * 1024;

const safetyHeaders = secureHeaders({ strictTransportSecurity: false });

export const app = router();

app.onError(errorResponse);
app.notFound((c) => fail('route.not_found', c.req.path));
app.use(sameSite);
app.use((c, next) => {
  if (isUpgrade(c)) return next();
  c.header('cache-control', 'no-store');
  return safetyHeaders(c, next);
});
app.use(bodyLimit({ maxSize: MAX_BODY_BYTES, onError: () => fail('request.too_large', '1 MiB') }));

// These check credentials of their own.
app.route('/api', entranceRoutes);
app.route('/api', runnerSocketRoutes);

app.use('/api/*', requirePerson);
for (const routes of [
  accountRoutes,
  runnerRoutes,
  inboxRoutes,
  newTaskRoutes,
  taskRoutes,
  taskActionRoutes,
]) {
  app.route('/api', routes);
}
