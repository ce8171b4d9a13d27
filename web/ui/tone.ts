export type Tone = 'good' | 'warn' | 'bad' | 'accent' | 'muted';

export const INK: Record<Tone, string> = {
  good: 'text-good',
  warn: 'text-warn',
  bad: 'text-bad',
  accent: 'text-accent',
  muted: 'text-muted',
};

export const WASH: Record<Tone, string> = {
  good: 'border-good/25 bg-good-soft',
  warn: 'border-warn/25 bg-warn-soft',
  bad: 'border-bad/25 bg-bad-soft',
  accent: 'border-accent/25 bg-accent-soft',
  muted: 'bg-subtle',
};
