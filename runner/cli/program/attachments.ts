import { command, program } from './root.ts';

const load = () => import('../commands/attachments.ts');

program.commandsGroup('Tasks:');
const attachment = program.command('attachment').description("add, list and remove a task's attachments");
command(
  'add <id> <paths...>',
  'attach files, folders or archives, for the next agent to read',
  attachment,
).action(async (id, paths, options) => (await load()).add(id, paths, options));
command('list <id>', "list a task's attachments", attachment).action(async (id, options) =>
  (await load()).list(id, options),
);
command('remove <id> <names...>', 'remove attachments, by name or id, with their text', attachment).action(
  async (id, names, options) => (await load()).remove(id, names, options),
);
