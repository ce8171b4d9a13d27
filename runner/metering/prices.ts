import { statSync } from 'node:fs';
import type { MatchLogic, Provider } from '@pydantic/genai-prices';
import * as z from 'zod';
import type { Tokens } from '../../core/protocol/transcript.ts';
import { inHome } from '../home.ts';
import { readJson } from '../support/files.ts';

const perMillion = z.number().nonnegative();

/** Dollars for a million tokens. */
export const Rate = z.strictObject({
  input: perMillion,
  output: perMillion,
  cacheRead: perMillion.optional(),
  cacheWrite: perMillion.optional(),
});
export type Rate = z.infer<typeof Rate>;

export function priceAt(rate: Rate, { input, output, cacheRead, cacheWrite }: Tokens): number {
  const cached = cacheRead * (rate.cacheRead ?? rate.input) + cacheWrite * (rate.cacheWrite ?? rate.input);
  return (input * rate.input + output * rate.output + cached) / 1e6;
}

export const refreshedPrices = (): string => inHome('prices', 'models.json');

export interface PriceList {
  /** The day of the last refresh. Undefined for the list that came with Sluice. */
  date: string | undefined;
  price(model: string, tokens: Tokens): number | null;
}

let loadedAt = 0;

export async function priceList(): Promise<PriceList> {
  const library = await import('@pydantic/genai-prices');
  const changedAt = statSync(refreshedPrices(), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changedAt > loadedAt)
    library.updatePrices(({ setProviderData }) =>
      setProviderData(readJson<Provider[]>(refreshedPrices()) ?? null),
    );
  loadedAt = changedAt;
  return {
    date: changedAt ? new Date(changedAt).toISOString().slice(0, 10) : undefined,
    price(model, { input, output, cacheRead, cacheWrite }) {
      const usage = {
        input_tokens: input + cacheRead + cacheWrite,
        output_tokens: output,
        cache_read_tokens: cacheRead,
        cache_write_tokens: cacheWrite,
      };
      const found = library.calcPrice(usage, model, model.includes('/') ? { providerId: 'openrouter' } : {});
      const isPriced = found && Object.keys(found.model_price).length > 0;
      return isPriced && isExactly(model, found.model) ? found.total_price : null;
    },
  };
}

/** The library also matches by prefix, and would price a new model as an old one. A dated snapshot is the same model. */
function isExactly(model: string, { id, match }: { id: string; match: MatchLogic }): boolean {
  const spellings = (logic: MatchLogic): string[] => {
    if ('or' in logic) return logic.or.flatMap(spellings);
    return 'equals' in logic ? [logic.equals] : 'starts_with' in logic ? [logic.starts_with] : [];
  };
  const undated = model.replace(/-(\d{8}|\d{4}-\d\d-\d\d)$/, '');
  return [id, ...spellings(match)].some((name) => name === model || name === undated);
}
