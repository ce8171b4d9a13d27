import { plural } from '../../core/protocol/text.ts';
import { Checkout } from '../git/checkout.ts';
import type { Handler } from './context.ts';

export const leftOut: Handler<'left-out@1'> = async ({ repo, dirty }) => {
  const count = dirty ? 0 : (await new Checkout(repo).uncommittedPaths()).length;
  const message = `The task started without your uncommitted changes to ${plural(count, 'file')}. --dirty includes them.`;
  return { notices: count === 0 ? [] : [{ code: 'checkout.left_out', message }] };
};
