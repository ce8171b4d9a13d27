// Plain JavaScript, because the launcher runs it on Node 20 before anything is installed or built.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** These releases run TypeScript as it is, and honour proxy variables. */
function isModern() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  return major > 24 || (major === 24 && minor >= 5) || (major === 22 && minor >= 21);
}

/**
 * The path of a Node that the service and the toolchain run on: this one, or else Node 24 in `folder`.
 * @param {string} folder
 * @returns {string | undefined} undefined if it could not be installed
 */
export function modernNode(folder) {
  if (isModern()) return process.execPath;
  const [conda, npm] = [join(folder, 'conda'), join(folder, 'npm')];
  const installed = () =>
    [join(conda, 'bin/node'), join(npm, 'node_modules/node/bin/node')].find((path) => existsSync(path));
  const complete = join(folder, 'complete');

  if (!existsSync(complete) || !installed()) {
    console.error(
      `Node ${process.versions.node} is too old to run the service, so Node 24 goes into ${folder}…`,
    );
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(npm, { recursive: true });
    if (
      !succeeds(
        'micromamba',
        ['create', '-y', '-q', '-p', conda, '--override-channels', '-c', 'conda-forge', 'nodejs=24'],
        folder,
      )
    ) {
      rmSync(conda, { recursive: true, force: true });
      writeFileSync(join(npm, 'package.json'), '{ "allowScripts": { "node": true } }\n');
      succeeds('npm', ['install', '--no-audit', '--no-fund', '--ignore-scripts=false', 'node@24'], npm);
    }
    writeFileSync(complete, '');
  }
  return installed();
}

/**
 * The environment without what `npm run` adds, which would steer a nested npm at the outer package.
 * @returns {NodeJS.ProcessEnv}
 */
export function withoutOuterNpm() {
  const steering =
    /^npm_config_(global|location|prefix|local_prefix|omit|include|dry_run|install_links|save)$/i;
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !steering.test(name)));
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {string} cwd
 * @returns {boolean}
 */
function succeeds(program, args, cwd) {
  // Progress goes to standard error, so that `--json` output stays clean.
  return spawnSync(program, args, { cwd, env: withoutOuterNpm(), stdio: ['ignore', 2, 2] }).status === 0;
}
