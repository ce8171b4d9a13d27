import { squeeze, unmarked } from '../../core/protocol/quote.ts';

/** The line nearest to `near` at which a quote starts, or undefined if the text does not hold it. */
export function findQuote(text: string, quote: string, near: number): number | undefined {
  const lines = text.split('\n').map(squeeze);
  const whole = lines.join('');
  const wanted = [quote, unmarked(quote)].map(squeeze).find((each) => each !== '' && whole.includes(each));
  if (!wanted) return undefined;

  let [best, start, next] = [Infinity, 0, whole.indexOf(wanted)];
  for (const [index, line] of lines.entries()) {
    start += line.length;
    if (next < 0 || next >= start) continue;
    if (Math.abs(index + 1 - near) < Math.abs(best - near)) best = index + 1;
    next = whole.indexOf(wanted, start);
  }
  return best;
}
