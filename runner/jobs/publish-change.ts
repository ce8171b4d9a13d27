import { isUtf8 } from 'node:buffer';
import type { Change, Checkpoint } from '../../core/protocol/evidence.ts';
import { documents } from '../../core/protocol/frames.ts';
import { changedFiles, unifiedDiff } from '../git/diff.ts';
import type { Mirror } from '../git/mirror.ts';
import type { JobContext } from './context.ts';

const MAX_LISTED_FILES = 1000;
/** The list travels in the job's outcome, which must fit a frame however long the names are. */
const MAX_LIST_BYTES = 400_000;
/** Whole code points, and few enough that a part fits a frame even if each one is escaped. */
const PART = /.{1,60000}/gsu;

export function upload(job: JobContext, document: string, content: string): void {
  for (const [part, text] of (content.match(PART) ?? []).entries())
    job.report({ type: 'part', document, part, text });
}

/** Keeps a new checkpoint under a private ref, and sends the task enough to show it and to rebuild it. */
export async function publishChange(
  mirror: Mirror,
  checkpoint: Checkpoint,
  job: JobContext,
): Promise<Change> {
  const [, files, diff] = await Promise.all([
    mirror.keep(job.task, job.work, checkpoint),
    changedFiles(mirror, checkpoint),
    unifiedDiff(mirror, checkpoint),
  ]);
  upload(job, documents.diff(checkpoint), diff.bytes.toString());

  if (!diff.cut && (!isUtf8(diff.bytes) || files.some((file) => !file.lines))) {
    const patch = await unifiedDiff(mirror, checkpoint, '--binary');
    if (!patch.cut) upload(job, documents.patch(checkpoint), patch.bytes.toString('base64'));
  }
  let room = MAX_LIST_BYTES;
  const listed = files.slice(0, MAX_LISTED_FILES).filter((file) => {
    room -= Buffer.byteLength(JSON.stringify(file));
    return room >= 0;
  });
  return { files: listed, fileCount: files.length, diffCut: diff.cut };
}
