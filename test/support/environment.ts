import { existsSync, mkdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';

const PROGRAMS = `sh bash env git bwrap socat npm npx cat ls rm mv cp ln mkdir touch chmod grep sed head tail wc
  sleep true false yes test echo printf find sort tr dirname basename readlink id kill setsid tar gzip uname seq setpriv mkfifo unshare mount which
  git-lfs mktemp cut sha256sum script stty`;

/**
 * An environment with a home folder and a PATH of its own, so that no real agent, login or registry token
 * of this machine can be found.
 */
function isolatedEnvironment(root) {
  const [home, bin, tmp] = ['home', 'bin', 'tmp'].map((name) => join(root, name));
  for (const folder of [home, bin, tmp]) mkdirSync(folder, { recursive: true });

  const searched = [dirname(process.execPath), ...process.env.PATH.split(delimiter)];
  symlinkSync(process.execPath, join(bin, 'node'));
  for (const name of [...PROGRAMS.split(/\s+/), 'chromium', 'chromium-browser']) {
    const found = searched.map((folder) => join(folder, name)).find((path) => existsSync(path));
    if (found) symlinkSync(realpathSync(found), join(bin, name));
  }
  writeFileSync(
    join(home, '.gitconfig'),
    '[gc]\n\tauto = 0\n[user]\n\tname = Test User\n\temail = user@example.com\n',
  );
  // Nothing listens there, so `sandbox: auto` cannot fall back on this machine's own engine.
  const DOCKER_HOST = `unix://${join(root, 'docker.sock')}`;
  return { HOME: home, PATH: bin, TMPDIR: tmp, LANG: 'C.UTF-8', DOCKER_HOST };
}

/** As it was before `isolate`. */
export const outerEnvironment = { ...process.env };

/** Replaces this process's environment, and with it that of everything it starts. */
export function isolate(root) {
  const environment = isolatedEnvironment(root);
  for (const name of Object.keys(process.env)) if (!name.startsWith('VITEST')) delete process.env[name];
  Object.assign(process.env, environment);
}
