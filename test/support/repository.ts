import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { scratch, writeFiles } from './scratch.ts';

/** A git repository with one commit that holds `files`. */
export function makeRepository(files, { name = 'project', branch = 'main' } = {}) {
  const path = join(scratch(), name);
  writeFiles(path, { 'README.md': '# Project\n', ...files });
  const git = (...args) =>
    execFileSync('git', args, { cwd: path, encoding: 'utf8', stdio: 'pipe' }).trimEnd();
  const repo = {
    path,
    git,
    write: (changes) => writeFiles(path, changes),
    commit(changes, message = 'Change') {
      repo.write(changes);
      git('add', '-A');
      git('commit', '-qm', message);
      return git('rev-parse', 'HEAD');
    },
    file: (ref, name) => git('show', `${ref}:${name}`),
  };
  git('init', '-q', '-b', branch);
  repo.commit({}, 'Start');
  return repo;
}

/** The files of a repository whose checks are these shell commands. */
export function withChecks(checks, more = {}) {
  return { '.sluice/config.yaml': JSON.stringify({ checks, ...more }) };
}
