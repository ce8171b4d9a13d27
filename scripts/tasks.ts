// What each npm script does. Until packages are installed, nothing here may import one.
import { inPackage } from '../runner/package-root.ts';
import type { SystemProgram } from '../runner/sandbox/system-packages.ts';
import { build } from './build.ts';
import { run, tool } from './run.ts';
import { onceFor } from './stamp.ts';
import { ensurePrograms } from './system.ts';
import { installToolchains } from './toolchains.ts';

const [task = '', ...args] = process.argv.slice(2);

function install(folder: string, label: string, ...options: string[]): Promise<void> {
  return onceFor([`${folder}/package-lock.json`], `${folder}/node_modules/.installed`, label, () =>
    tool(['npm', 'ci', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error', ...options], folder),
  );
}

async function installAndBuild(): Promise<void> {
  await install('.', 'Installing packages', '--ignore-scripts');
  await build();
}

/** Only root can start an engine of its own, so nobody else is asked to install one. */
const DOCKER: SystemProgram[] = process.getuid?.() === 0 ? ['docker.io', 'rootlesskit', 'uidmap'] : [];

async function setUp(...extra: SystemProgram[]): Promise<void> {
  await ensurePrograms(['bubblewrap', 'socat', ...extra]);
  await installAndBuild();
}

/** The product gets the user's own Node and PATH, since that is what their checks should run on. */
function sluice(...command: string[]): Promise<void> {
  return run([
    process.env.SLUICE_SYSTEM_NODE ?? process.execPath,
    inPackage('bin/sluice.cjs'),
    ...command,
    ...args,
  ]);
}

async function runProgram(path: string, ...extra: SystemProgram[]): Promise<void> {
  await setUp(...extra);
  await tool(['node', '--disable-warning=ExperimentalWarning', path, ...args]);
}

const tasks: Record<string, () => Promise<void>> = {
  prepare: installAndBuild,
  async setup() {
    await setUp();
    console.error(
      'Sluice is set up. Start it with `npm start`, and get the `sluice` command with `npm link`.',
    );
  },
  async start() {
    await setUp();
    await sluice('up');
  },
  async demo() {
    await setUp();
    await sluice('demo');
  },
  async test() {
    await setUp('chromium', 'procps', 'git-lfs');
    await tool(['biome', 'ci', '--error-on-warnings']);
    for (const project of ['.', 'worker', 'web', 'web/service-worker'])
      await tool(['tsc', '--project', project]);
    await tool(['knip']);
    await tool(['vitest', 'run', '--project', '!real', ...args]);
  },
  async 'test-real'() {
    await setUp('chromium', ...DOCKER);
    await install('test/real', 'Installing the agent CLIs', '--ignore-scripts=false');
    await installToolchains();
    await tool(['vitest', 'run', '--project', 'real', ...args]);
  },
  bench: () => runProgram('test/bench/main.ts', 'chromium', ...DOCKER),
  simulate: () => runProgram('test/simulation/main.ts'),
  chaos: () => runProgram('test/chaos/main.ts'),
};

await (tasks[task] ?? (() => Promise.reject(new Error(`There is no task "${task}".`))))();
