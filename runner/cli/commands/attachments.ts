import type { Task } from '../../../core/protocol/api.ts';
import type { Attachment } from '../../../core/protocol/attachments.ts';
import { fail } from '../../../core/protocol/reasons.ts';
import { type Client, connect, taskPath } from '../client.ts';
import { attachmentLines } from '../describe.ts';
import type { Output } from '../follow.ts';
import { openSource } from '../sources.ts';
import { print, printJson } from '../terminal.ts';
import { upload } from '../upload.ts';

/** This prints no change, so it must not count as having seen one. */
function peek(client: Client, id: string): Promise<Task> {
  return client.get(`${taskPath(id)}?look=false`);
}

function show({ attachments }: Task, { json }: Output): void {
  if (json) return printJson(attachments);
  if (attachments.length === 0) print('The task has no attachments.');
  for (const attachment of attachments) print(...attachmentLines(`${attachment.id}  `, attachment));
}

export async function list(id: string, output: Output): Promise<void> {
  show(await peek(await connect(), id), output);
}

export async function add(id: string, paths: string[], output: Output): Promise<void> {
  const [sources, client] = [await Promise.all(paths.map(openSource)), await connect()];
  const { runner } = await peek(client, id);
  const attachments = await upload(client, { runner }, sources);
  show(await client.post(taskPath(id, 'attachments'), { attachments }), output);
}

export async function remove(id: string, names: string[], output: Output): Promise<void> {
  const client = await connect();
  let task = await peek(client, id);
  for (const attachment of names.map((name) => find(task, name)))
    task = JSON.parse(await client.send('DELETE', taskPath(id, 'attachments', attachment.id)));
  show(task, output);
}

function find({ attachments }: Task, wanted: string): Attachment {
  const [found, other] = attachments.filter(({ id, name }) => id === wanted || name === wanted);
  if (other) fail('request.invalid', `several attachments are called ${wanted}, so name one by its id`);
  return found ?? fail('attachment.unknown', wanted);
}
