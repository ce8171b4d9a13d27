import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { scratch } from './scratch.ts';

const ROOT = join(import.meta.dirname, '../..');

/** The command of a copy of Sluice whose worker is built from `entry`, which wraps the real one. */
export async function withWorker(entry, plugins = []) {
  const copy = scratch();
  for (const path of ['bin', 'dist', 'migrations', 'wrangler.toml'])
    cpSync(join(ROOT, path), join(copy, path), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
  await build({
    entryPoints: [join(ROOT, entry)],
    outfile: join(copy, 'dist/worker/index.js'),
    bundle: true,
    format: 'esm',
    external: ['cloudflare:*'],
    plugins,
  });
  return [process.execPath, join(copy, 'bin/sluice.cjs')];
}
