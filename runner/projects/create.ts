import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { QueryInput } from '../../core/protocol/queries.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { allow, isAllowed } from '../config/allowed.ts';
import { readRunnerConfig } from '../config/runner-config.ts';
import { Git } from '../git/git.ts';
import { fullPath } from '../git/locate.ts';
import { answerSoon } from '../support/answer-soon.ts';
import { packageName, runStarter } from './starters.ts';
import { unpack } from './unpack.ts';
import { uploadPath } from './uploads.ts';

type Wanted = QueryInput<'create@1'>;

const INSTALLED = ['node_modules', '.venv', '__pycache__'];
const COMMIT_MS = 10 * 60_000;

export function createRepository(wanted: Wanted): Promise<{ repo: string }> {
  return answerSoon(wanted.id, `Making ${wanted.name}`, () => create(wanted));
}

/** It is made aside, and moved in only when it is whole. An empty folder is kept, because a shell may be in it. */
async function create(wanted: Wanted): Promise<{ repo: string }> {
  const place = placeFor(wanted.name);
  const isThere = existsSync(place);
  if (isThere && (!statSync(place).isDirectory() || readdirSync(place).length > 0))
    fail('repo.exists', place);
  if (!(await Git.asUser('/').succeeds(['var', 'GIT_AUTHOR_IDENT']))) fail('repo.no_identity');

  mkdirSync(dirname(place), { recursive: true });
  const partial = mkdtempSync(join(isThere ? place : dirname(place), '.sluice-'));
  try {
    const files = join(partial, 'files');
    mkdirSync(files);
    const { top, message } = await fill(files, basename(place), wanted);
    await commitAll(top, message);
    if (isThere) for (const name of readdirSync(top)) renameSync(join(top, name), join(place, name));
    else renameSync(top, place);
  } finally {
    await Promise.all(
      [partial, uploadPath(wanted.id)].map((path) => rm(path, { recursive: true, force: true })),
    );
  }
  const repo = realpathSync(place);
  allow(repo);
  return { repo };
}

/** A plain name goes into the projects folder. Any other place must have been allowed on this machine. */
function placeFor(name: string): string {
  if (name.startsWith('/')) return isAllowed(name) ? name : fail('repo.not_allowed', name);
  if (!/^[\p{L}\p{N}][\p{L}\p{N} ._-]{0,99}$/u.test(name))
    fail('request.invalid', 'a name takes letters, digits, spaces, dots and dashes');
  return join(fullPath(readRunnerConfig().projects), name);
}

async function fill(
  folder: string,
  name: string,
  { id, from }: Wanted,
): Promise<{ top: string; message: string }> {
  if (from === 'upload') return { top: await unpack(uploadPath(id), folder), message: `Import ${name}` };
  if (from === 'blank') {
    writeFileSync(join(folder, 'README.md'), `# ${name}\n`);
    return { top: folder, message: `Start ${name}` };
  }

  await runStarter(readRunnerConfig(), from.starter, name, folder);
  // What was written in the sandbox must not configure the git that runs outside it.
  const written = readdirSync(folder, { recursive: true, withFileTypes: true });
  for (const entry of written.filter((each) => each.name.toLowerCase() === '.git'))
    rmSync(join(entry.parentPath, entry.name), { recursive: true, force: true });
  const [first, ...others] = readdirSync(folder, { withFileTypes: true });
  const top =
    first?.isDirectory() && [name, packageName(name)].includes(first.name) && others.length === 0
      ? join(folder, first.name)
      : folder;
  return { top, message: `Start ${name} from the ${from.starter} starter` };
}

async function commitAll(folder: string, message: string): Promise<void> {
  const git = Git.asUser(folder);
  const branch = await git.text(['config', '--default=main', 'init.defaultBranch']);
  await git.bytes(['init', '--quiet', `--initial-branch=${branch}`]);
  await git.bytes(['add', '--all', '--', '.', ...INSTALLED.map((name) => `:(exclude,glob)**/${name}/**`)]);
  await git.bytes(['commit', '--quiet', '--allow-empty', '--message', message], {
    signal: AbortSignal.timeout(COMMIT_MS),
  });
}
