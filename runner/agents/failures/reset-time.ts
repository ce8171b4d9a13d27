const UNIT_MS: Record<string, number> = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000 };

/** When a limit ends, as an error's text has it: a Unix time, a wait, or a time of day on this machine's clock. */
export function resetTimeIn(text: string, now: number): number | undefined {
  const seconds = /(?:\||resets_?at"?: ?)(\d{10})\b/i.exec(text)?.[1];
  if (seconds) return Number(seconds) * 1000;

  const wait =
    /(?:(?:again|retry|resets?) (?:in|after) |(?:retry|reset)Delay": ?")((?:[\d.]+ ?[dhms][a-z]*,? ?)+)/i.exec(
      text,
    )?.[1];
  const parts = Array.from(
    wait?.matchAll(/([\d.]+) ?(ms|[dhms])/gi) ?? [],
    ([, count, unit = '']) => Number(count) * (UNIT_MS[unit.toLowerCase()] ?? 1),
  );
  if (parts.length > 0) return parts.reduce((sum, part) => sum + part, now);

  const [, hour, minute = 0, half] =
    /(?:resets?|again)(?: at)? (\d\d?)(?::(\d\d))? ?([ap])m/i.exec(text) ?? [];
  if (!hour) return undefined;
  const time = new Date(now);
  time.setHours((Number(hour) % 12) + (half?.toLowerCase() === 'p' ? 12 : 0), Number(minute), 0, 0);
  return time.getTime() > now ? time.getTime() : time.setDate(time.getDate() + 1);
}
