import { statSync } from 'node:fs';
import { join } from 'node:path';
import { inHome } from '../home.ts';
import { digest } from '../support/digest.ts';
import { namesIn } from '../support/files.ts';
import { log } from '../support/log.ts';
import { discard } from '../support/trash.ts';
import { Checkout } from './checkout.ts';
import { Mirror } from './mirror.ts';
import { Pool } from './pool.ts';

/** What the runner keeps for one repository. */
interface Stores {
  folder: string;
  mirror: Mirror;
  agentWorktrees: Pool;
  /** No agent ever touches these. */
  checkWorktrees: Pool;
}

export type Repository = Stores & { checkout: Checkout };

const opened = new Map<string, Stores>();

function openStores(name: string): Stores {
  let stores = opened.get(name);
  if (!stores) {
    const folder = inHome('repositories', name);
    const mirror = new Mirror(folder);
    const [agentWorktrees, checkWorktrees] = [
      new Pool(mirror, join(folder, 'agent')),
      new Pool(mirror, join(folder, 'check')),
    ];
    stores = { folder, mirror, agentWorktrees, checkWorktrees };
    opened.set(name, stores);
  }
  return stores;
}

export function openRepository(root: string): Repository {
  return { checkout: new Checkout(root), ...openStores(digest(root)) };
}

const DAY_MS = 24 * 60 * 60_000;
const WORKTREE_DAYS = 7;
const CACHE_DAYS = { baselines: 1, bases: 1, packages: 3 };

/** Removes idle worktrees and old caches. Opening a pool first saves any work that a dead runner left in it. */
export function sweepRepositories(): void {
  for (const name of namesIn(inHome('repositories'))) {
    const { folder, mirror, agentWorktrees, checkWorktrees } = openStores(name);
    mirror.prune().catch((error) => log.warn({ err: error }, 'could not prune a mirror'));
    for (const pool of [agentWorktrees, checkWorktrees]) void pool.sweep(Date.now() - WORKTREE_DAYS * DAY_MS);
    for (const [cache, days] of Object.entries(CACHE_DAYS)) {
      for (const path of namesIn(join(folder, cache)).map((entry) => join(folder, cache, entry))) {
        if (statSync(path).mtimeMs < Date.now() - days * DAY_MS) discard(path);
      }
    }
  }
}
