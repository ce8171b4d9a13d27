import { rmSync } from 'node:fs';
import type { BuildOptions, Plugin } from 'esbuild';
import { inPackage } from '../runner/package-root.ts';
import { tool } from './run.ts';
import { onceFor } from './stamp.ts';

const SHARED = ['core', 'package-lock.json', 'scripts/build.ts'];

function leaveOut(filter: RegExp): Plugin {
  return {
    name: 'leave-out',
    setup(bundler) {
      bundler.onResolve({ filter }, ({ path }) => ({ path, namespace: 'left-out' }));
      bundler.onLoad({ filter, namespace: 'left-out' }, () => ({ contents: 'module.exports = {};' }));
    },
  };
}

async function buildPrograms(): Promise<void> {
  const { build } = await import('esbuild');
  const options: BuildOptions = {
    absWorkingDir: inPackage(),
    entryPoints: {
      'cli-full': 'runner/cli/main.ts',
      runner: 'runner/service/runner-part.ts',
      'control-plane': 'runner/service/control-plane-part.ts',
      examine: 'runner/service/examine.ts',
      backup: 'runner/backup/main.ts',
      extract: 'runner/attachments/extract/main.ts',
      'demo-agent': 'runner/demo/script.ts',
    },
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    bundle: true,
    platform: 'node',
    target: 'node20',
    external: ['miniflare'],
    // dockerode always loads its clients for SSH and BuildKit. Sluice uses neither, and they are most of its weight.
    plugins: [leaveOut(/^(ssh2|@grpc\/.*|protobufjs)$/)],
    // `ws` would otherwise search the disk for optional native add-ons at each start.
    define: {
      'import.meta.dirname': '__dirname',
      'import.meta.filename': '__filename',
      'process.env.WS_NO_BUFFER_UTIL': '"1"',
      'process.env.WS_NO_UTF_8_VALIDATE': '"1"',
    },
    minifyWhitespace: true,
    minifySyntax: true,
    logLevel: 'warning',
  };
  // These would multiply what every other command has to parse. bin/sluice.cjs picks the bundle.
  const light = {
    entryPoints: { cli: 'runner/cli/main.ts' },
    plugins: [leaveOut(/\/commands\/(verify|trust|answer|workflow|settings|deploy)\.ts$/)],
  };
  await Promise.all([build(options), build({ ...options, ...light })]);
}

async function buildWorker(): Promise<void> {
  await tool(['wrangler', 'deploy', '--dry-run', '--outdir', 'dist/worker']);
  for (const extra of ['index.js.map', 'README.md']) rmSync(inPackage('dist/worker', extra), { force: true });
}

/** Builds each part of `dist/` whose sources have changed. */
export async function build(): Promise<void> {
  await onceFor(
    [...SHARED, 'runner', 'package.json'],
    'dist/.programs',
    'Building the CLI and the runner',
    buildPrograms,
  );
  await onceFor([...SHARED, 'web'], 'dist/.web', 'Building the dashboard', () =>
    tool(['vite', 'build', '--config', 'web/vite.config.ts', '--logLevel', 'warn']),
  );
  await onceFor(
    [...SHARED, 'worker', 'durable-objects', 'wrangler.toml'],
    'dist/.worker',
    'Building the control plane',
    buildWorker,
  );
}

if (import.meta.main) await build();
