import type { AgentRun } from '../../core/protocol/jobs.ts';
import { inHome } from '../home.ts';
import { readJson } from '../support/files.ts';

/** Units of each currency for one dollar. */
export interface ExchangeRates {
  date: string;
  rates: Record<string, number>;
}

export const refreshedRates = (): string => inHome('prices', 'currencies.json');

/** Undefined while no rate is known, and then costs show in dollars. */
export function exchangeFor(currency: string): AgentRun['exchange'] {
  const known = currency === 'USD' ? undefined : readJson<ExchangeRates>(refreshedRates());
  const rate = known?.rates[currency];
  return rate ? { currency, rate, date: known.date } : undefined;
}
