import { useSyncExternalStore } from 'react';
import type { Attachment } from '../../core/protocol/attachments.ts';
import type { Destination } from '../../core/protocol/send-attachment.ts';

// Uploads are kept here and not in a component, so that they go on while the person looks at another page.

/** A file, a folder that was chosen, or one that was dropped. */
export type Picked = File | { name: string; files: File[] } | FileSystemDirectoryEntry;

/** Who wants an upload. `slot` names the list that it shows in. */
export interface Receiver {
  slot: string;
  destination: Destination;
  take(attachment: Attachment): unknown;
}

/** One that is not whole yet, or that failed. */
export interface Upload {
  key: number;
  slot: string;
  name: string;
  /** Unset while it waits for its turn. */
  progress?: { sent: number; total: number };
  error?: unknown;
  retry(): void;
  dismiss(): void;
}

let uploads: Upload[] = [];
let lastKey = 0;
/** One at a time, which bounds the memory and gives each bar a meaning. */
let queue: Promise<unknown> = Promise.resolve();
const listeners = new Set<() => void>();

function askBeforeLeaving(event: Event): void {
  if (uploads.some(({ error }) => !error)) event.preventDefault();
}

function publish(next: Upload[]): void {
  uploads = next;
  if (uploads.length > 0) addEventListener('beforeunload', askBeforeLeaving);
  else removeEventListener('beforeunload', askBeforeLeaving);
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function startUpload(picked: Picked, receiver: Receiver): void {
  const [key, stopper] = [++lastKey, new AbortController()];
  const { signal } = stopper;
  const update = (changes: Partial<Upload>): void =>
    publish(uploads.map((upload) => (upload.key === key ? { ...upload, ...changes } : upload)));
  function dismiss(): void {
    stopper.abort();
    publish(uploads.filter((upload) => upload.key !== key));
  }
  function retry(): void {
    dismiss();
    startUpload(picked, receiver);
  }
  async function run(): Promise<void> {
    const { send } = await import('./send.ts');
    const onProgress = (sent: number, total: number): void => update({ progress: { sent, total } });
    const attachment = await send(picked, receiver.destination, { onProgress, signal });
    if (!signal.aborted) await receiver.take(attachment);
  }
  publish([...uploads, { key, slot: receiver.slot, name: picked.name, retry, dismiss }]);
  queue = queue.then(run).then(dismiss, (error) => update({ error }));
}

export function dismissFailed(slot: string): void {
  publish(uploads.filter((upload) => upload.slot !== slot || !upload.error));
}

export function useUploads(slot: string): Upload[] {
  return useSyncExternalStore(subscribe, () => uploads).filter((upload) => upload.slot === slot);
}

/** Whether any slot that starts with this has an upload that is not whole. */
export function useIsUploading(prefix: string): boolean {
  return useSyncExternalStore(subscribe, () => uploads.some(({ slot }) => slot.startsWith(prefix)));
}

export function answerSlot(taskId: string, field = ''): string {
  return `answer:${taskId}:${field}`;
}
