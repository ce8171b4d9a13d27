import { firstIssue } from '../../core/protocol/common.ts';
import { MAX_FRAME_BYTES, RunnerFrame } from '../../core/protocol/frames.ts';

/** A runner's frame, or in words why it is refused. */
export function readFrame(message: string | ArrayBuffer): RunnerFrame | string {
  if (typeof message !== 'string') return 'a frame must be text';
  if (new Blob([message]).size > MAX_FRAME_BYTES) return `a frame holds at most ${MAX_FRAME_BYTES} bytes`;
  try {
    const parsed = RunnerFrame.safeParse(JSON.parse(message));
    return parsed.success ? parsed.data : `a frame is malformed (${firstIssue(parsed.error)})`;
  } catch {
    return 'a frame must be JSON';
  }
}
