import { join } from 'node:path';
import { inHome } from '../home.ts';
import { digest } from '../support/digest.ts';
import { namesIn } from '../support/files.ts';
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

/** Opening a repository's pools saves any work that a dead runner left in them. */
export function rescueUnfinishedWork(): void {
  for (const name of namesIn(inHome('repositories'))) openStores(name);
}
