import { convertV4MiniflareOptions, Miniflare } from 'miniflare';
import { scratch } from '../support/scratch.ts';
import { STEPS } from './steps-catalog.ts';

// A Workflow hands work to another machine by sending it in one step and waiting for an event with the result.
const SCRIPT = `import { WorkflowEntrypoint } from 'cloudflare:workers';
export class Steps extends WorkflowEntrypoint {
  async run({ instanceId }, step) {
    for (let n = 0; n < ${STEPS}; n++) {
      await step.do('send ' + n, async () => void (await this.env.WORKER.fetch('http://worker/' + instanceId + '/' + n)));
      await step.waitForEvent('result ' + n, { type: 'result-' + n });
    }
    await this.env.WORKER.fetch('http://worker/done');
  }
}
export default {
  async fetch(request, env) {
    const [, id, n] = new URL(request.url).pathname.split('/');
    if (id) await (await env.STEPS.get(id)).sendEvent({ type: 'result-' + n, payload: {} });
    else await env.STEPS.create();
    return new Response();
  },
};`;

/** Cloudflare Workflows on the same miniflare, with this process as its remote worker. */
export function startWorkflows() {
  let finished;
  const call = async (path) => (await miniflare.dispatchFetch(`http://peer${path}`)).text();
  function work(request) {
    const { pathname } = new URL(request.url);
    if (pathname === '/done') finished.resolve();
    else call(pathname).catch(finished.reject);
    return new Response();
  }

  const miniflare = new Miniflare({
    ...convertV4MiniflareOptions({
      name: 'peer',
      modules: true,
      script: SCRIPT,
      compatibilityDate: '2026-12-01',
      workflows: { STEPS: { name: 'steps', className: 'Steps' } },
      serviceBindings: { WORKER: work },
    }),
    cf: false,
    resourcePersistencePath: scratch(),
  });
  return {
    async runSteps() {
      finished = Promise.withResolvers();
      await call('/');
      await finished.promise;
    },
    stop: () => miniflare.dispose(),
  };
}
