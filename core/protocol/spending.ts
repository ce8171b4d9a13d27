import { money } from './cost.ts';
import type { Allowance, QueryResult } from './queries.ts';

export function describeAllowance({ window, used }: Allowance): string {
  return `${Math.max(0, Math.round(100 - used * 100))}% of ${window} left`;
}

export function describeSpending({
  period,
  spent,
  budget,
}: QueryResult<'agents@1'>['spending'][number]): string {
  const usd = money(spent.usd) + (budget.usd ? ` of ${money(budget.usd)}` : '');
  const tokens =
    spent.tokens.toLocaleString('en') + (budget.tokens ? ` of ${budget.tokens.toLocaleString('en')}` : '');
  return `${period === 'day' ? 'Today' : 'This month'}: ${usd} at known prices, and ${tokens} tokens`;
}
