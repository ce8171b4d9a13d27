import type { Change, Checkpoint } from '../../core/protocol/evidence.ts';
import { changedFiles, unifiedDiff } from '../git/diff.ts';
import type { Mirror } from '../git/mirror.ts';
import type { JobContext } from './context.ts';

const MAX_LISTED_FILES = 1000;
/** Whole code points, and few enough that a part fits a frame even if each one is escaped. */
const PART = /.{1,60000}/gsu;

/** Keeps a new checkpoint under a private ref, and sends its diff to the task. */
export async function publishChange(
  mirror: Mirror,
  checkpoint: Checkpoint,
  job: JobContext,
): Promise<Change> {
  const [files, diff] = await Promise.all([
    changedFiles(mirror, checkpoint),
    unifiedDiff(mirror, checkpoint),
    mirror.keep(job.task, job.work, checkpoint),
  ]);
  for (const [part, text] of (diff.text.match(PART) ?? []).entries()) {
    job.report({ type: 'diff', base: checkpoint.base, tree: checkpoint.tree, part, text });
  }
  return { files: files.slice(0, MAX_LISTED_FILES), fileCount: files.length, diffCut: diff.cut };
}
