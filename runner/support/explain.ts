import { type Failure, failure, failureOf } from '../../core/protocol/reasons.ts';
import { inHome } from '../home.ts';

const CANNOT_WRITE = new Set(['ENOSPC', 'EDQUOT', 'EROFS', 'EACCES', 'ENOTDIR', 'EEXIST']);

/** Like `failureOf`, and it knows the errors of a full or unwritable disk. */
export function explain(error: unknown): Failure {
  const { code, path, message } = (error ?? {}) as NodeJS.ErrnoException;
  return CANNOT_WRITE.has(String(code))
    ? failure('storage.unwritable', path ?? inHome(), message)
    : failureOf(error);
}
