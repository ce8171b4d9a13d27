import { forgetConversations } from '../agents/conversation.ts';
import { forgetAttachments } from '../attachments/store.ts';
import { openRepository } from '../git/repository.ts';
import { Slip } from '../trust/consents.ts';
import type { Handler } from './context.ts';

export const forget: Handler<'forget@1'> = async ({ repo }, { task }) => {
  forgetAttachments(task);
  const { mirror } = openRepository(repo);
  const input = (await mirror.refsOf(task)).map((ref) => `delete ${ref}\n`).join('');
  if (input) await mirror.git.bytes(['update-ref', '--stdin'], { input });
  for (const kind of ['setup-asked', 'setup'] as const) new Slip(kind, task).remove();
  forgetConversations(task);
  return {};
};
