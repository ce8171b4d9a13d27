import { failureOf } from './errors.ts';

/** A runner answers a query soon, so for slow work it says that it is not done yet. */
export async function askUntilDone<T>(ask: () => Promise<T>, onWait?: (message: string) => void): Promise<T> {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      const { code, message } = failureOf(error);
      if (code !== 'repo.still_fetching' && code !== 'query.unfinished') throw error;
      onWait?.(message);
    }
  }
}
