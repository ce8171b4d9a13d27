import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { ANSWER_SOON_MS } from '../../core/protocol/constants.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { inHome } from '../home.ts';
import { digest } from '../support/digest.ts';
import { makePrivateFolder } from '../support/files.ts';
import { Git } from './git.ts';

const FETCH_MS = 60 * 60_000;

const fetching = new Map<string, Promise<void>>();

/** The bare clone that stands in for a checkout when a repository is named by its address. */
export function cloneOf(url: string): string {
  return inHome('clones', digest(url));
}

/** Brings a clone up to date, with the runner's own credentials. Tasks that start together share one fetch. */
export function fetchClone(url: string): Promise<void> {
  const running = fetching.get(url) ?? fetchAll(url).finally(() => fetching.delete(url));
  fetching.set(url, running);
  return running;
}

/** For a query. A fetch that takes longer goes on, and the asker comes back. */
export async function refreshClone(url: string): Promise<void> {
  const isSlow = await Promise.race([fetchClone(url), delay(ANSWER_SOON_MS, true, { ref: false })]);
  if (isSlow) fail('repo.still_fetching', url);
}

async function fetchAll(url: string): Promise<void> {
  const folder = cloneOf(url);
  const signal = AbortSignal.timeout(FETCH_MS);
  async function reach(git: Git, args: string[]): Promise<string> {
    const { code, stdout, stderr } = await git.attempt(args, { signal });
    return code === 0 ? String(stdout) : fail('repo.fetch_failed', url, stderr);
  }

  // Asked first, so that a wrong address leaves no clone behind.
  const listing = await reach(Git.asUser('/'), ['ls-remote', '--symref', url, 'HEAD']);
  const git = Git.asUser(makePrivateFolder(folder)).with({ GIT_DIR: folder });
  const format = /^[0-9a-f]{64}\t/m.test(listing) ? 'sha256' : 'sha1';
  if (!existsSync(join(folder, 'refs')))
    await git.bytes(['init', '--bare', '--template=', `--object-format=${format}`]);

  // Tasks' branches are made here, so a fetch must neither prune nor move them.
  const refs = ['+refs/heads/*:refs/heads/*', '^refs/heads/sluice/*', '+refs/tags/*:refs/tags/*'];
  await reach(git, [
    'fetch',
    '--quiet',
    '--prune',
    '--no-write-fetch-head',
    '--no-recurse-submodules',
    url,
    ...refs,
  ]);
  const head = listing.match(/^ref: (refs\/heads\/\S+)\tHEAD$/m)?.[1];
  if (head) await git.bytes(['symbolic-ref', 'HEAD', head]);
}
