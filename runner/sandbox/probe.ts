import { existsSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { failureOf } from '../../core/protocol/reasons.ts';
import { Limits } from './limits.ts';
import { type Confinement, INSIDE, type Start } from './sandbox.ts';

export const PROBE_TIMEOUT_MS = 30_000;

/** Null if a sandbox can read the files that it is given and no others, and writes as the runner's user. Otherwise what went wrong. */
export function probe(start: Start): Promise<string | null> {
  return withFolder(async (path) => {
    const complaint = await withFolder((other) =>
      run(start, 'test -f given && : >made && if (: <"$OTHER/given"); then : >leaked; fi', {
        worktree: { path, writable: true },
        env: { OTHER: other },
      }),
    );
    if (complaint !== null) return complaint;
    if (existsSync(join(path, 'leaked'))) return 'The probe could read a file outside its folder.';
    const owner = statSync(join(path, 'made'), { throwIfNoEntry: false })?.uid;
    return owner === process.getuid?.() ? null : "The probe's file does not belong to the runner's user.";
  });
}

export function overlaysWork(start: Start): Promise<boolean> {
  return withFolder(async (source) => {
    const overlays = [{ source, target: INSIDE.worktree }];
    return (await run(start, 'test -f given && echo >>given', { overlays })) === null;
  });
}

async function run(start: Start, script: string, view: Partial<Confinement>): Promise<string | null> {
  const confinement = { readOnly: [], env: {}, signal: AbortSignal.timeout(PROBE_TIMEOUT_MS), ...view };
  const { stdin, exited } = start(['/bin/sh', '-c', script], confinement, Limits.parse({}));
  stdin.end();
  return exited.then(
    (code) => (code === 0 ? null : `The probe exited with ${code}.`),
    (error) => failureOf(error).detail ?? '',
  );
}

async function withFolder<Result>(use: (path: string) => Promise<Result>): Promise<Result> {
  const path = mkdtempSync(join(tmpdir(), 'sluice-'));
  try {
    writeFileSync(join(path, 'given'), '');
    return await use(path);
  } finally {
    rmSync(path, { recursive: true });
  }
}
