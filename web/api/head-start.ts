import type { Task } from '../../core/protocol/api.ts';

// A script of its own, which must import nothing. It asks for what a task's page needs while the main script is
// still on its way, which saves a cold phone two round trips.

export const TIMEOUT_MS = 60_000;

const started = new Map<string, Promise<Response>>();

function start(path: string, then?: (response: Response) => Promise<void>): void {
  const response = fetch(path, { signal: AbortSignal.timeout(TIMEOUT_MS) }).then(async (answer) => {
    if (answer.ok) await then?.(answer.clone());
    return answer;
  });
  // Whoever takes it hears of a failure.
  response.catch(() => {});
  started.set(path, response);
}

/** The response to a request that was made ahead. Each serves once. */
export function takeHeadStart(path: string): Promise<Response> | undefined {
  const response = started.get(path);
  started.delete(path);
  return response;
}

if (/^\/tasks\/\w+$/.test(globalThis.location?.pathname)) {
  const path = `/api${location.pathname}`;
  start('/api/me');
  start(path, async (response) => {
    const { form }: Task = await response.json();
    if (form?.gate) start(`${path}/diff?tree=${form.gate.tree}`);
  });
}
