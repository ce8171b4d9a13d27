import { writeFileSync } from 'node:fs';
import { inPackage } from '../package-root.ts';
import { readWranglerConfig, WORKER_BUNDLE } from '../wrangler-config.ts';

/** Where a control plane lives. The worker and its database share the name. */
export interface Site {
  name: string;
  account?: string;
  domain?: string;
}

/** `wrangler.toml` for one site. It uploads the bundle that is already built, so it needs no sources. */
export function writeConfig(file: string, { name, account, domain }: Site, databaseId?: string): void {
  const config = readWranglerConfig();
  const [database] = config.d1_databases;
  const forSite = {
    ...config,
    name,
    account_id: account,
    main: WORKER_BUNDLE,
    no_bundle: true,
    minify: undefined,
    assets: { ...config.assets, directory: inPackage(config.assets.directory) },
    d1_databases: [
      {
        ...database,
        database_name: name,
        database_id: databaseId,
        migrations_dir: inPackage(database.migrations_dir),
      },
    ],
    routes: domain && [{ pattern: domain, custom_domain: true }],
  };
  writeFileSync(file, JSON.stringify(forSite));
}
