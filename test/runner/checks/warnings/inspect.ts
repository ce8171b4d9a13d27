import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { inspectChange } from '../../../../runner/checks/inspect.ts';
import { readPlan } from '../../../../runner/checks/plan.ts';
import { Git } from '../../../../runner/git/git.ts';
import { makeRepository } from '../../../support/repository.ts';

/**
 * Gives a function that inspects a change to a repository of `files`. In a change, a path's value is its new text,
 * null to delete it, or a pair of what to replace and with what.
 */
export function inspector(files, folder = '') {
  const repo = makeRepository(files);
  const base = repo.git('rev-parse', 'HEAD');
  const git = Git.isolated(join(repo.path, '.git'));
  return async (changes) => {
    repo.git('reset', '-q', '--hard');
    for (const [path, value] of Object.entries(changes)) {
      if (value === null) rmSync(join(repo.path, path));
      else repo.write({ [path]: Array.isArray(value) ? replaced(files[path], ...value) : value });
    }
    repo.git('add', '-A');
    return await inspectChange({ git }, await readPlan(git, base, folder), {
      base,
      tree: repo.git('write-tree'),
    });
  };
}

export function replaced(text, from, to) {
  const result = text.replace(from, to);
  if (result === text) throw new Error(`Nothing matches ${from}.`);
  return result;
}
