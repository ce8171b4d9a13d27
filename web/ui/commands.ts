import { useEffectEvent, useLayoutEffect } from 'react';
import { useShortcuts } from './keys.tsx';

export interface Command {
  label: string;
  /** Its shortcut. */
  key?: string;
  run(): unknown;
}

const offers = new Map<() => Command[], string>();

/** Binds the commands' keys, and offers them in the palette and the help sheet while the caller is mounted. */
export function useCommands(group: string, commands: (Command | false)[]): void {
  const available = commands.filter((command) => command !== false);
  useShortcuts(Object.fromEntries(available.flatMap(({ key, run }) => (key ? [[key, run]] : []))));
  const latest = useEffectEvent(() => available);
  useLayoutEffect(() => {
    const offer = () => latest();
    offers.set(offer, group);
    return () => void offers.delete(offer);
  }, [group]);
}

/** By group, those that were mounted last first. Call it from an event, not while rendering. */
export function offeredCommands(): Map<string, Command[]> {
  const groups = new Map<string, Command[]>();
  for (const [offer, group] of [...offers].reverse())
    groups.set(group, [...offer(), ...(groups.get(group) ?? [])]);
  return groups;
}
