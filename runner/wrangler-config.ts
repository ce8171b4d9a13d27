import { readFileSync } from 'node:fs';
import { parse } from 'smol-toml';
import { inPackage } from './package-root.ts';

/** The parts of `wrangler.toml` that Sluice itself reads. */
export interface WranglerConfig {
  name: string;
  compatibility_date: string;
  assets: { directory: string; not_found_handling: 'single-page-application'; run_worker_first: string[] };
  d1_databases: [{ binding: string; database_name: string; migrations_dir: string }];
  durable_objects: { bindings: { name: string; class_name: string }[] };
}

/** The control plane, as the build has bundled it. */
export const WORKER_BUNDLE = inPackage('dist', 'worker', 'index.js');

export function readWranglerConfig(): WranglerConfig {
  return parse(readFileSync(inPackage('wrangler.toml'), 'utf8')) as unknown as WranglerConfig;
}
