import { Miniflare } from 'miniflare';
import { scratch } from '../../support/scratch.ts';

const NO_WORKER = {
  name: 'none',
  compatibilityDate: '2026-12-01',
  manifest: {
    mainModule: 'index.js',
    modules: { 'index.js': { type: 'esm', contents: 'export default {}' } },
  },
};

const BINDINGS = {
  d1: ({ database_id }) => ({ type: 'd1', id: database_id }),
  secret_text: ({ text }) => ({ type: 'text', value: text }),
  durable_object_namespace: ({ class_name }, worker) => ({
    type: 'durable-object',
    worker,
    exportName: class_name,
  }),
};

/** Runs what was uploaded, and nothing else of the project, on storage that outlives each version. */
export class Platform {
  readonly #storage = scratch();
  #worker = NO_WORKER;
  #databases = [];
  #running;

  async #restart() {
    await this.stop();
    const env = Object.fromEntries(this.#databases.map((id) => [id, { type: 'd1', id }]));
    this.#running = new Miniflare({
      host: '127.0.0.1',
      cf: false,
      logRequests: false,
      resourcePersistencePath: this.#storage,
      workers: [{ config: this.#worker }, { config: { ...NO_WORKER, name: 'databases', env } }],
    });
    await this.#running.ready;
  }

  addDatabase(id) {
    this.#databases.push(id);
    return this.#restart();
  }

  async query(id, statements) {
    const database = await this.#running.getD1Database(id, 'databases');
    return database.batch(statements.map((statement) => database.prepare(statement)));
  }

  run({ name, metadata, contents, bindings, classes, files }) {
    const { main_module, compatibility_date, assets } = metadata;
    this.#worker = {
      name,
      compatibilityDate: compatibility_date,
      manifest: { mainModule: main_module, modules: { [main_module]: { type: 'esm', contents } } },
      assets: {
        directory: scratch({ ...files, _headers: assets.config._headers }),
        notFoundHandling: assets.config.not_found_handling,
        runWorkerFirst: assets.config.run_worker_first,
        hasUserWorker: true,
      },
      exports: Object.fromEntries(
        classes.map((each) => [each, { type: 'durable-object', storage: 'sqlite' }]),
      ),
      env: Object.fromEntries(
        bindings.map((binding) => [binding.name, BINDINGS[binding.type](binding, name)]),
      ),
    };
    return this.#restart();
  }

  fetch(url, init) {
    return this.#running.dispatchFetch(url, init);
  }

  stop() {
    return this.#running?.dispose();
  }
}
