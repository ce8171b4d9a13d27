import { removeAttachment } from '../attachments/store.ts';
import type { Handler } from './context.ts';

export const detach: Handler<'detach@1'> = async ({ id }, { task }) => {
  removeAttachment(id, task);
  return {};
};
