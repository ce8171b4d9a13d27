import { applies, isGiven } from '../../core/protocol/answers.ts';
import type { Answers, Field } from '../../core/protocol/form.ts';
import { type Destination, type Source, sendAttachment } from '../../core/protocol/send-attachment.ts';
import { byteSize } from '../../core/protocol/text.ts';
import type { Api } from '../../core/protocol/upload.ts';
import type { Client } from './client.ts';
import { attachmentLines } from './describe.ts';
import { openSource } from './sources.ts';
import { oneLine, say, showLive, styled } from './terminal.ts';

export function uploadApi(client: Client): Api {
  return { post: client.post.bind(client), toBase64: (bytes) => Buffer.from(bytes).toString('base64') };
}

/** Sends them one after another, with progress on a terminal, and gives their ids. */
export async function upload(client: Client, destination: Destination, sources: Source[]): Promise<string[]> {
  const ids: string[] = [];
  for (const source of sources) {
    const onProgress = (sent: number, total: number): void =>
      showLive([
        `${sent < total ? 'Uploading' : 'Reading'} ${oneLine(source.name)}`,
        styled('dim', ` (${byteSize(sent)} of ${byteSize(total)})`),
      ]);
    const attachment = await sendAttachment(uploadApi(client), destination, source, { onProgress }).finally(
      () => showLive(''),
    );
    say(...attachmentLines('Uploaded ', attachment));
    ids.push(attachment.id);
  }
  return ids;
}

/** A question for a file is answered with a path. This uploads each, and puts its id in the path's place. */
export async function withUploads(
  client: Client,
  task: string,
  fields: Field[],
  answers: Answers,
): Promise<Answers> {
  const defaults = Object.fromEntries(fields.map((field) => [field.id, field.default ?? '']));
  const asked = fields.filter(
    (field) =>
      field.type === 'file' && applies(field, { ...defaults, ...answers }) && isGiven(answers[field.id]),
  );
  const sources = await Promise.all(asked.map(({ id }) => openSource(String(answers[id]))));
  const ids = await upload(client, { question: task }, sources);
  return { ...answers, ...Object.fromEntries(asked.map(({ id }, index) => [id, String(ids[index])])) };
}
