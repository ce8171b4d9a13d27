import { openRepository } from '../git/repository.ts';
import type { Handler } from './context.ts';

export const release: Handler<'release@1'> = async ({ repo }, { task }) => {
  openRepository(repo).agentWorktrees.release(task);
  return {};
};
