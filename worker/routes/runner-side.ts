import { unwrap } from '../../core/protocol/result.ts';
import { runnerObject, taskObject } from '../../durable-objects/stubs.ts';
import { requireRunner } from '../auth/caller.ts';
import { router } from '../route.ts';
import { socketRequest } from '../socket.ts';

/** All that a runner's token is good for. */
export const runnerSideRoutes = router();

runnerSideRoutes.get('/runner/socket', requireRunner, (c) =>
  runnerObject(c.env, String(c.var.caller.runner)).fetch(socketRequest(c)),
);

runnerSideRoutes.get('/runner/me', requireRunner, (c) => c.json({ id: c.var.caller.runner }));

runnerSideRoutes.get('/runner/tasks/:id/documents/:name', requireRunner, async (c) => {
  const { id, name } = c.req.param();
  return c.text(unwrap<string>(await taskObject(c.env, id).document(String(c.var.caller.runner), name)));
});
