import { database } from '../../worker/db/database.ts';
import { saveSummaries } from '../../worker/db/summaries.ts';
import worker from '../../worker/index.ts';

export * from '../../worker/index.ts';

/** The real worker, and a way to list tasks that never ran. */
export default {
  async fetch(request, env, context) {
    if (!request.url.endsWith('/api/seed')) return worker.fetch(request, env, context);
    await saveSummaries(database(env), await request.json());
    return new Response();
  },
};
