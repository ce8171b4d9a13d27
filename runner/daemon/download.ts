import { setTimeout as delay } from 'node:timers/promises';
import type { ApiError } from '../../core/protocol/api.ts';
import { SluiceError } from '../../core/protocol/reasons.ts';
import type { Pairing } from './pairing.ts';

const RETRY_MS = 500;

/** Fetches one of a task's documents, and waits out a control plane that is away. */
export async function download(
  { url, token }: Pairing,
  task: string,
  document: string,
  signal: AbortSignal,
): Promise<string> {
  for (;;) {
    try {
      const headers = { authorization: `Bearer ${token}` };
      const response = await fetch(`${url}/api/runner/tasks/${task}/documents/${document}`, {
        headers,
        signal,
      });
      if (response.ok) return await response.text();
      if (response.status < 500) throw new SluiceError(((await response.json()) as ApiError).error);
    } catch (error) {
      if (error instanceof SluiceError) throw error;
    }
    await delay(RETRY_MS, undefined, { signal });
  }
}
