import type { Tally } from '../../core/protocol/api.ts';
import { post } from './http.ts';

export type Total = Omit<Tally, 'next'>;

/** Sends an action on many tasks page after page. A task that changed meanwhile may come up twice. */
export async function postForAll(path: string): Promise<Total> {
  const changed = new Set<string>();
  const refused = new Map<string, Tally['refused'][number]>();
  let cursor: string | undefined;
  do {
    const page: Tally = await post(path, { cursor });
    for (const id of page.changed) changed.add(id);
    for (const refusal of page.refused) refused.set(refusal.id, refusal);
    cursor = page.next ?? undefined;
  } while (cursor);
  return { changed: [...changed], refused: [...refused.values()] };
}
