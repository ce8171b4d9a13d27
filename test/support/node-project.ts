import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { makeRepository } from './repository.ts';
import { scratch } from './scratch.ts';

/** The real npm, with an empty download cache unless it is given one. */
export function npm(cwd, args, cache = scratch()) {
  const quiet = ['--no-audit', '--no-fund', '--no-update-notifier'];
  return promisify(execFile)('npm', [...args, ...quiet, '--cache', cache], { cwd });
}

/** A repository with a lock file that npm wrote. A value that is no string is stored as JSON. */
export async function makeLockedProject(files) {
  const texts = Object.entries(files).map(([name, value]) => [
    name,
    typeof value === 'string' ? value : JSON.stringify(value),
  ]);
  const repo = makeRepository(Object.fromEntries(texts));
  await npm(repo.path, ['install', '--package-lock-only', '--ignore-scripts']);
  repo.commit({}, 'Lock');
  return repo;
}
