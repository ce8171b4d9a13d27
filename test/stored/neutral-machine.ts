import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '../support/scratch.ts';
import { BIN, makeSluice } from '../support/sluice.ts';

/** A task stores its repository's absolute path, so a sample's must be the same everywhere. */
export const SAMPLE_REPO = '/sample/project';

/** A Sluice that sees `repo` at the sample's path, and neither this machine's name nor its user's. */
export function onNeutralMachine(repo) {
  const passwd = join(scratch({ passwd: `sample:x:${process.getuid()}:0::/:/bin/sh\n` }), 'passwd');
  const view = [
    ...readdirSync('/').flatMap((name) => ['--dev-bind-try', `/${name}`, `/${name}`]),
    ...['--bind', repo, SAMPLE_REPO],
    ...['--ro-bind', passwd, '/etc/passwd'],
    ...['--unshare-uts', '--hostname', 'sample'],
  ];
  return makeSluice({ command: ['bwrap', ...view, process.execPath, BIN] });
}
