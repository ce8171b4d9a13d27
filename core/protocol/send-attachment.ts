import { askUntilDone } from './ask-until-done.ts';
import type { Attachment, Uploaded } from './attachments.ts';
import { ATTACHMENT_LIMITS } from './constants.ts';
import { fail } from './reasons.ts';
import { type Api, partsOf } from './upload.ts';

/** A file, or a folder with the path of each file within it. */
export type Source = { name: string } & ({ file: Blob } | { files: { path: string; file: Blob }[] });

/** A runner, or the runner of a task that is asking for a file. */
export type Destination = { runner: string } | { question: string };

export interface Watching {
  /** Once all is sent, the runner still has to unpack and read it. */
  onProgress(sent: number, total: number): void;
  signal?: AbortSignal;
}

function blobsOf(source: Source): Blob[] {
  return 'file' in source ? [source.file] : source.files.map(({ file }) => file);
}

export function sizeOf(source: Source): number {
  return blobsOf(source).reduce((sum, { size }) => sum + size, 0);
}

export function refuseOversized(name: string, { bytes, files }: { bytes: number; files: number }): void {
  const { size, files: maxFiles } = ATTACHMENT_LIMITS;
  if (bytes > size.bytes) fail('attachment.refused', `${name} is over ${size.words}`);
  if (files > maxFiles) fail('attachment.refused', `${name} holds over ${maxFiles} files`);
}

/** The calls by which the CLI and the page bring an attachment to a runner, where it waits for its task. */
export async function sendAttachment(
  api: Api,
  destination: Destination,
  source: Source,
  { onProgress, signal }: Watching,
): Promise<Attachment> {
  const [{ name }, blobs, bytes] = [source, blobsOf(source), sizeOf(source)];
  refuseOversized(name, { bytes, files: blobs.length });
  const id = newId();
  const post = <T>(route: string, body: object): Promise<T> =>
    'runner' in destination
      ? api.post(`/api/${route}`, { ...destination, ...body })
      : api.post(`/api/tasks/${destination.question}/answer/${route}`, body);

  try {
    for await (const part of partsOf(api, new Blob(blobs))) {
      signal?.throwIfAborted();
      onProgress(part.offset, bytes);
      await post('uploads', { id, ...part });
    }
  } catch (error) {
    if (!/^Not(Readable|Found)Error$/.test((error as Error).name)) throw error;
    fail('attachment.refused', `${name} cannot be read, or changed while it was being sent`);
  }
  onProgress(bytes, bytes);
  const files =
    'files' in source ? source.files.map(({ path, file }) => ({ path, bytes: file.size })) : undefined;
  return askUntilDone(() => post('attachments', { id, name, bytes, files } satisfies Uploaded));
}

function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => (byte % 32).toString(32)).join('');
}
