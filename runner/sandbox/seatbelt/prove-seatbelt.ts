import { fail } from '../../../core/protocol/reasons.ts';
import { probe } from '../probe.ts';
import type { BackEnd } from '../sandbox.ts';
import type { Wrap } from './policy.ts';
import { seatbelt } from './seatbelt.ts';
import { wrapForMac } from './wrap-for-mac.ts';

export async function proveSeatbelt(wrap: Wrap = wrapForMac): Promise<BackEnd> {
  const start = seatbelt(wrap);
  const complaint = await probe(start);
  if (complaint !== null) {
    const next =
      'Start Sluice outside any other sandbox, since Seatbelt does not nest, or else in a Linux virtual machine.';
    fail('sandbox.unavailable', next, complaint);
  }
  const enforcement = { memoryGb: 'sampling', processes: 'sampling' } as const;
  return { name: 'seatbelt', hasOverlays: false, hasFixedPaths: false, enforcement, start };
}
