import { readFileSync, rmSync } from 'node:fs';
import { Miniflare } from 'miniflare';
import { inHome } from '../home.ts';
import { inPackage } from '../package-root.ts';
import { log } from '../support/log.ts';
import { readWranglerConfig, WORKER_BUNDLE } from '../wrangler-config.ts';
import { migrateDatabase } from './migrate.ts';
import { sendOut } from './outbound.ts';

/** Runs the bundle that Cloudflare would get, as `wrangler.toml` describes it, and gives its private port. */
export async function startWorker(variables: Record<string, string>): Promise<number> {
  const config = readWranglerConfig();
  const { name, assets, d1_databases, durable_objects } = config;
  const [database] = d1_databases;
  const contents = readFileSync(WORKER_BUNDLE, 'utf8');
  const temporary = inHome('control-plane.tmp');
  rmSync(temporary, { recursive: true, force: true });

  const miniflare = new Miniflare({
    host: '127.0.0.1',
    port: 0,
    // Otherwise it downloads sample request data from Cloudflare.
    cf: false,
    logRequests: false,
    // Miniflare would bring a crashed workerd back on another port. The supervisor restarts the whole part.
    unsafeHandleRuntimeRestart: () => process.exit(1),
    resourcePersistencePath: inHome('control-plane'),
    resourceTmpPath: temporary,
    handleStructuredLogs: ({ level, message }) =>
      log[level === 'error' ? 'error' : 'info']({ from: 'worker' }, message),
    workers: [
      {
        dev: { outboundService: { type: 'fetcher', handler: sendOut } },
        config: {
          name,
          compatibilityDate: config.compatibility_date,
          manifest: { mainModule: 'index.js', modules: { 'index.js': { type: 'esm', contents } } },
          assets: {
            directory: inPackage(assets.directory),
            notFoundHandling: assets.not_found_handling,
            runWorkerFirst: assets.run_worker_first,
            hasUserWorker: true,
          },
          exports: Object.fromEntries(
            durable_objects.bindings.map((object) => [
              object.class_name,
              { type: 'durable-object', storage: 'sqlite' },
            ]),
          ),
          env: Object.fromEntries([
            [database.binding, { type: 'd1', id: database.database_name }],
            ...Object.entries(variables).map(([key, value]) => [key, { type: 'text', value }]),
            ...durable_objects.bindings.map((object) => [
              object.name,
              { type: 'durable-object', worker: name, exportName: object.class_name },
            ]),
          ]),
        },
      },
    ],
  });
  const { port } = await miniflare.ready;
  await migrateDatabase(await miniflare.getD1Database(database.binding), inPackage(database.migrations_dir));
  return Number(port);
}
