import * as z from 'zod';
import { fail } from '../../core/protocol/reasons.ts';
import { writeWhole } from '../support/files.ts';
import { type ExchangeRates, refreshedRates } from './exchange-rate.ts';
import { refreshedPrices } from './prices.ts';

const CENTRAL_BANK = 'https://www.ecb.europa.eu/stats/eurofxref/eurofxref-daily.xml';
const WAIT_MS = 20_000;

const Providers = z
  .array(z.looseObject({ id: z.string(), models: z.array(z.looseObject({ id: z.string() })) }))
  .min(1);

async function download<T>(url: string, read: (text: string) => T): Promise<T> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(WAIT_MS) });
    if (!response.ok) throw new Error(`It answered ${response.status}.`);
    return read(await response.text());
  } catch (error) {
    return fail('prices.not_refreshed', url, String(error));
  }
}

export async function refreshPrices(): Promise<void> {
  const url = process.env.SLUICE_PRICES_URL ?? (await import('@pydantic/genai-prices')).REMOTE_DATA_JSON_URL;
  const providers = await download(url, (text) => Providers.parse(JSON.parse(text)));
  writeWhole(refreshedPrices(), JSON.stringify(providers));
}

/** The bank gives each currency against the euro. */
export async function refreshExchangeRates(): Promise<void> {
  const rates = await download(process.env.SLUICE_RATES_URL ?? CENTRAL_BANK, (xml): ExchangeRates => {
    const listed = Array.from(
      xml.matchAll(/currency=.(\w+). rate=.([\d.]+)/g),
      ([, name = '', rate]) => [name, Number(rate)] as const,
    );
    const perEuro = new Map([['EUR', 1], ...listed]);
    const dollars = z.number().positive().parse(perEuro.get('USD'));
    return {
      date: z.iso.date().parse(/time=.([\d-]+)/.exec(xml)?.[1]),
      rates: Object.fromEntries(Array.from(perEuro, ([name, rate]) => [name, rate / dollars])),
    };
  });
  writeWhole(refreshedRates(), JSON.stringify(rates));
}
