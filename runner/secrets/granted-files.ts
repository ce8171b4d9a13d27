import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { lstatSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { fail } from '../../core/protocol/reasons.ts';
import { splitRawList } from '../git/git.ts';
import { unlock } from '../support/files.ts';
import type { Grants } from './grants.ts';

/** A password such as `postgres`, or an address with no key in it, is also in installed packages, which must stay whole. */
const COMMONPLACE = /^([A-Za-z][a-z]{0,12}|https?:\/\/[\w.:-]+(\/([a-z._-]{0,20}|[a-z]+\d))*)$/;

interface Folders {
  worktree: string;
  home: string;
}

/** Puts the granted files in place for one command. */
export function placeFiles(files: Grants['files'], { worktree, home }: Folders): Disposable {
  const places = files.map(({ target, content }) => {
    const [root, path] = target.startsWith('~/') ? [home, target.slice(2)] : [worktree, target];
    return { root, path, content };
  });
  for (const { root, path, content } of places) {
    clear(root, path);
    writeFileSync(join(root, path), content, { flag: 'wx', mode: 0o600 });
  }
  return {
    [Symbol.dispose]() {
      for (const { root, path } of places) clear(root, path);
    },
  };
}

/** Leaves real folders up to `path`, and nothing at it, so that no link which a sandbox left is followed. */
function clear(root: string, path: string): void {
  const parent = dirname(path);
  const folders = parent === '.' ? [] : parent.split('/');
  let folder = root;
  for (const name of folders) {
    folder = join(folder, name);
    if (lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) continue;
    rmSync(folder, { force: true });
    mkdirSync(folder);
  }
  rmSync(join(root, path), { force: true, recursive: true });
}

/** Removes the files into which `setup` copied a secret, before an agent gets these folders. Gives their number. */
export async function removeCopies(values: string[], { worktree, home }: Folders): Promise<number> {
  const secrets = values.filter((value) => !COMMONPLACE.test(value));
  if (secrets.length === 0) return 0;
  await Promise.all([unlock(worktree), unlock(home)]);
  const options = ['--recursive', '--files-with-matches', '--null', '--fixed-strings', '--devices=skip'];
  const grep = spawn('grep', [...options, '-f', '-', worktree, home], { stdio: ['pipe', 'pipe', 'ignore'] });
  grep.stdin.end(secrets.join('\n'));
  const [found, [code]] = await Promise.all([buffer(grep.stdout), once(grep, 'close')]);
  if (code !== 0 && code !== 1) fail('internal', 'the worktree could not be searched for secrets');
  const paths = splitRawList(found);
  for (const path of paths) rmSync(Buffer.from(path, 'latin1'));
  return paths.length;
}
