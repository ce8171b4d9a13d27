import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Checkpoint } from '../../core/protocol/evidence.ts';
import { readRunnerConfig } from '../config/runner-config.ts';
import type { Repository } from '../git/repository.ts';
import type { JobContext } from '../jobs/context.ts';
import { grantsFor } from '../secrets/grants.ts';
import { digest } from '../support/digest.ts';
import { readJson, writeWhole } from '../support/files.ts';
import { Semaphore } from '../support/semaphore.ts';
import { mayPass } from './diagnostics/environment.ts';
import type { Plan } from './plan.ts';
import { type PlanRun, runPlan } from './run-plan.ts';

/** Toolchains and unpinned packages change under a tree that does not. */
const FRESH_FOR_MS = 24 * 60 * 60_000;

/** Another build of Sluice may read the same output differently, which would make old failures look new. */
const BUILT_AT = statSync(import.meta.filename).ctimeMs;

/** Tasks that start together on one base share one run. */
const turns = new Map<string, Semaphore>();

function cachePath({ folder, checkout }: Repository, { setup, checks }: Plan, tree: string): string {
  const grants = grantsFor(readRunnerConfig(), checkout.root);
  return join(
    folder,
    'baselines',
    digest(JSON.stringify([tree, setup, checks, process.env.PATH, grants, BUILT_AT])),
  );
}

export function cachedBaseline(repository: Repository, plan: Plan, tree: string): PlanRun | undefined {
  const path = cachePath(repository, plan, tree);
  const writtenAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return Date.now() - writtenAt < FRESH_FOR_MS ? readJson(path) : undefined;
}

/** What the plan does on the tree that a task started from. */
export async function baselineOf(
  repository: Repository,
  plan: Plan,
  checkpoint: Checkpoint,
  job: JobContext,
): Promise<PlanRun> {
  const tree = checkpoint.startTree;
  const path = cachePath(repository, plan, tree);
  const turn = turns.get(path) ?? new Semaphore();
  turns.set(path, turn);
  try {
    return await turn.run(async () => {
      const cached = cachedBaseline(repository, plan, tree);
      if (cached) return cached;
      const run = { ...(await runPlan(repository, plan, { ...checkpoint, tree }, job)), coverage: [] };
      if (isAboutTheTree(run)) writeWhole(path, JSON.stringify(run));
      return run;
    }, job.signal);
  } finally {
    if (!turn.isFull) turns.delete(path);
  }
}

/** A failed download, a missing tool or a full disk says more about the machine today, so it is not remembered. */
function isAboutTheTree({ setup, checks }: PlanRun): boolean {
  return (
    (setup?.ending ?? 'passed') === 'passed' &&
    checks.every(
      ({ ending, reading }) => ending === 'passed' || (ending !== 'missing' && !mayPass(reading.diagnostics)),
    )
  );
}
