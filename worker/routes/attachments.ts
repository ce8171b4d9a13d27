import { createRoute } from '@hono/zod-openapi';
import type { View } from '../../core/engine/view.ts';
import { Attach, NewAttachment } from '../../core/protocol/api.ts';
import { Attachment, AttachmentId, Uploaded } from '../../core/protocol/attachments.ts';
import { queries } from '../../core/protocol/queries.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { ask } from '../ask.ts';
import { needs } from '../auth/caller.ts';
import { checkCommand, usableRunner } from '../auth/runner-access.ts';
import { claimAttachments } from '../claim-attachments.ts';
import { inertHeaders } from '../inert.ts';
import { type ApiContext, gives, Nothing, router, takes } from '../route.ts';
import { givesTask, ofTask, readTask, sendCommand, taskIdOf } from './task-command.ts';

const PATIENT = { patient: true };
const ofAttachment = { params: ofTask.params.extend({ attachment: AttachmentId }) };
const givesAttachment = gives(Attachment, 'It is whole, and waits for a task');

/** Whoever may answer a task's question may upload for it, though they may start nothing on its runner. */
async function askingRunner(c: ApiContext): Promise<string> {
  await checkCommand(c, 'answer', taskIdOf(c));
  const { form, runner } = await readTask(c);
  return form?.fields.some(({ type }) => type === 'file')
    ? runner
    : fail('form.invalid', 'the task is not asking for a file');
}

/** The first part is fetched before the response starts, so that a refusal still gets its status. */
async function download(c: ApiContext, task: View, { id, bytes }: Attachment): Promise<ReadableStream> {
  async function partAt(offset: number): Promise<Uint8Array> {
    const wanted = { task: task.id, id, offset };
    const { base64 } = await ask(c.env, task.runner, 'attachment@1', wanted, { patient: false });
    return Uint8Array.fromBase64(base64);
  }
  const first = await partAt(0);
  let sent = first.length;
  return new ReadableStream({
    start: (stream) => stream.enqueue(first),
    async pull(stream) {
      const part = sent < bytes ? await partAt(sent) : undefined;
      if (!part?.length) return stream.close();
      sent += part.length;
      stream.enqueue(part);
    },
  });
}

export const attachmentRoutes = router();

attachmentRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/attachments',
    middleware: needs('run'),
    request: takes(NewAttachment),
    responses: givesAttachment,
  }),
  async (c) => {
    const { runner, ...uploaded } = c.req.valid('json');
    return c.json(await ask(c.env, await usableRunner(c, runner), 'stage@1', uploaded, PATIENT), 200);
  },
);

attachmentRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/tasks/{id}/answer/uploads',
    middleware: needs('approve'),
    request: { ...ofTask, ...takes(queries['upload@1'].input) },
    responses: gives(Nothing, 'The runner has this part'),
  }),
  async (c) => c.json(await ask(c.env, await askingRunner(c), 'upload@1', c.req.valid('json'), PATIENT), 200),
);

attachmentRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/tasks/{id}/answer/attachments',
    middleware: needs('approve'),
    request: { ...ofTask, ...takes(Uploaded) },
    responses: givesAttachment,
  }),
  async (c) => c.json(await ask(c.env, await askingRunner(c), 'stage@1', c.req.valid('json'), PATIENT), 200),
);

attachmentRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/tasks/{id}/attachments',
    middleware: needs('run'),
    request: { ...ofTask, ...takes(Attach) },
    responses: givesTask,
  }),
  async (c) => {
    await checkCommand(c, 'attach', taskIdOf(c));
    const claimed = await claimAttachments(c.env, await readTask(c), c.req.valid('json').attachments);
    return c.json(await sendCommand(c, { type: 'attach', claimed }), 200);
  },
);

attachmentRoutes.openapi(
  createRoute({
    method: 'delete',
    path: '/tasks/{id}/attachments/{attachment}',
    middleware: needs('run'),
    request: ofAttachment,
    responses: givesTask,
  }),
  async (c) => c.json(await sendCommand(c, { type: 'detach', id: c.req.valid('param').attachment }), 200),
);

attachmentRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/tasks/{id}/attachments/{attachment}',
    middleware: needs('read'),
    request: ofAttachment,
    responses: { 200: { description: 'An attached file' } },
  }),
  async (c) => {
    const [task, { attachment: wanted }] = [await readTask(c), c.req.valid('param')];
    const attachment = task.attachments.find(({ id }) => id === wanted) ?? fail('attachment.unknown', wanted);
    if (attachment.kind === 'folder' || attachment.kind === 'archive')
      fail('request.invalid', 'only a single file can be downloaded');
    return c.body(await download(c, task, attachment), 200, inertHeaders(attachment.name));
  },
);
