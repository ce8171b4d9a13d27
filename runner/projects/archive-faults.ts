/** Its message finishes the sentence "The archive cannot be used, since …". */
export class UnusableArchive extends Error {}

/** How the zip reader refuses such a path by itself. */
const OUTSIDE = /^(?:invalid relative|absolute) path: (.*)/s;

export function leavesFolder(path: string): boolean {
  return path.startsWith('/') || path.split('/').includes('..');
}

/** What is wrong with an archive, given what unpacking it threw. A full disk is not its fault, and is thrown on. */
export function faultIn(error: NodeJS.ErrnoException): { fault: string; detail?: string } {
  if (error.code === 'ENOSPC' || error.code === 'EDQUOT') throw error;
  if (error instanceof UnusableArchive) return { fault: error.message };
  const [, outside] = OUTSIDE.exec(error.message) ?? [];
  return outside
    ? { fault: `${outside} lies outside it` }
    : { fault: 'it is damaged, or not a zip, tar or gzipped tar file', detail: error.message };
}
