import { InvalidArgumentError } from 'commander';
import type { Choices } from '../../../core/protocol/choice.ts';

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(min: number, max: number): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value) && Number(value) >= min && Number(value) <= max) return Number(value);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

export const tokenCount = wholeNumber(1, Number.MAX_SAFE_INTEGER);

export function dollars(value: string): number {
  const amount = /^\$?(\d*\.?\d+)$/.exec(value)?.[1];
  if (Number(amount) > 0) return Number(amount);
  throw new InvalidArgumentError('Give an amount in dollars, such as 2.50.');
}

const UNIT_SECONDS: Record<string, number> = { m: 60, h: 3600, d: 86_400 };

export function seconds(value: string): number {
  const [, count, unit = ''] = /^([1-9]\d*)([mhd])$/.exec(value) ?? [];
  if (UNIT_SECONDS[unit]) return Number(count) * UNIT_SECONDS[unit];
  throw new InvalidArgumentError('Give minutes, hours or days, such as 30m, 12h or 7d.');
}

export function origin(value: string): string {
  const url = URL.canParse(value) ? new URL(value) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.pathname === '/') return url.origin;
  throw new InvalidArgumentError('Give an address with no path, such as https://sluice.example.com.');
}

export function workerName(value: string): string {
  if (/^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/.test(value)) return value;
  throw new InvalidArgumentError('Give up to 63 small letters, digits and inner dashes.');
}

export function hostName(value: string): string {
  if (/^([a-z0-9-]+\.)+[a-z0-9-]+$/i.test(value)) return value.toLowerCase();
  throw new InvalidArgumentError('Give a bare host name, such as sluice.example.com.');
}

export function commaList(value: string): string[] {
  return value.toLowerCase().match(/[^\s,]+/g) ?? [];
}

export function choice(value: string, earlier: Choices = {}): Choices {
  const [, scope, agent, model, effort] = /^([\w-]+)=([^,]+)?(?:,([^,]+)?(?:,(\w+))?)?$/.exec(value) ?? [];
  if (!scope) throw new InvalidArgumentError('Give ROLE=AGENT[,MODEL[,EFFORT]], such as review=codex.');
  return { ...earlier, [scope]: { agent, model, effort } as Choices[string] };
}

export function lineComment(value: string, earlier: object[] = []): object[] {
  const [, path, line, text] = /^(.+?):(\d+):(.+)$/s.exec(value) ?? [];
  if (!path) throw new InvalidArgumentError('Give FILE:LINE:TEXT, such as "src/cart.ts:12:Round down here".');
  return [...earlier, { path, line: Number(line), text }];
}
