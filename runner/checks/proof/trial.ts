import type { ChangedFile, Checkpoint, CheckResult } from '../../../core/protocol/evidence.ts';
import type { Repository } from '../../git/repository.ts';
import type { Renames } from '../diagnostics/compare.ts';
import type { Plan } from '../plan.ts';
import type { PlanRun } from '../run-plan.ts';
import { TestSources } from './test-source.ts';

/** A change, and what the checks did with and without it. */
export interface Trial {
  repository: Repository;
  plan: Plan;
  checkpoint: Checkpoint;
  /** Against the tree that the baseline ran on. */
  changed: ChangedFile[];
  renames: Renames;
  before: PlanRun;
  after: PlanRun;
  results: CheckResult[];
}

/** The tests in these changed files, as they were and as they are. */
export function sourcesOf(
  { repository, checkpoint }: Trial,
  files: ChangedFile[],
): Promise<[TestSources, TestSources]> {
  const { git } = repository.mirror;
  const texts = files.filter(({ lines }) => lines);
  return Promise.all([
    TestSources.read(
      git,
      checkpoint.startTree,
      texts.flatMap(({ status, path, from = path }) => (status === 'added' ? [] : from)),
    ),
    TestSources.read(
      git,
      checkpoint.tree,
      texts.flatMap(({ status, path }) => (status === 'deleted' ? [] : path)),
    ),
  ]);
}
