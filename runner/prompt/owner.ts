import type { Section } from '../../core/protocol/prompt.ts';
import type { RunnerConfig } from '../config/runner-config.ts';

const TERSE =
  'Keep your messages as short as you can. This does not shorten code, or a reply whose shape is given.';

/** What the runner's owner says to every agent. */
export function ownersSections({ rules, terse }: RunnerConfig): Section[] {
  return [
    { trust: 'person', title: "The owner's rules", text: rules },
    { trust: 'sluice', text: terse ? TERSE : '' },
  ];
}
