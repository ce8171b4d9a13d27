import { once } from 'node:events';
import { addAbortSignal, PassThrough, type Readable } from 'node:stream';
import WebSocket from 'ws';
import type { Task, TaskFrame } from '../../core/protocol/api.ts';
import { fail } from '../../core/protocol/reasons.ts';
import type { Chunk } from '../../core/protocol/transcript.ts';
import { type Client, taskPath } from './client.ts';

const PING_EVERY_MS = 20_000;

export interface Watcher {
  /** Chunks past this id are wanted. Without it, none are. */
  after?: number;
  /** By default, until the task ends, pauses or needs a person. */
  until?(task: Task): boolean;
  signal?: AbortSignal;
  onTask?(task: Task): void;
  onChunk?(chunk: Chunk): void | Promise<void>;
}

export function isSettled({ status, movingTo }: Task): boolean {
  return status !== 'queued' && status !== 'running' && !movingTo;
}

/** Follows a task, across restarts of the service. */
export async function watch(client: Client, id: string, watcher: Watcher): Promise<Task> {
  const { until = isSettled, signal } = watcher;
  let { after } = watcher;
  for (;;) {
    const { socket, frames } = await client.throughGaps({ whileDown: true }, () => open(client, id, after));
    try {
      for await (const frame of (signal
        ? addAbortSignal(signal, frames)
        : frames) as AsyncIterable<TaskFrame>) {
        if (frame.type === 'chunk') {
          await watcher.onChunk?.(frame.chunk);
          after = frame.chunk.id;
        } else {
          watcher.onTask?.(frame.task);
          if (until(frame.task)) return frame.task;
        }
      }
    } finally {
      socket.terminate();
    }
  }
}

async function open(
  client: Client,
  id: string,
  after: number | undefined,
): Promise<{ socket: WebSocket; frames: Readable }> {
  const path = taskPath(id, after === undefined ? 'socket' : `socket?after=${after}`);
  const socket = new WebSocket(client.endpoint + path, {
    headers: client.headers,
    perMessageDeflate: false,
    handshakeTimeout: PING_EVERY_MS,
  });
  const frames = new PassThrough({ objectMode: true });
  socket.on('message', (data) => frames.write(JSON.parse(String(data))));
  socket.on('close', () => frames.end()).on('error', () => {});
  await once(socket, 'open').catch((error: Error) => {
    if (error.message.endsWith(': 401')) fail('auth.required');
    if (error.message.endsWith(': 404')) fail('task.not_found', id);
    throw error;
  });
  dropWhenSilent(socket);
  return { socket, frames };
}

/** Over a network, a connection can die with no word, as when a laptop sleeps. */
function dropWhenSilent(socket: WebSocket): void {
  let hasAnswered = true;
  const timer = setInterval(() => {
    if (hasAnswered) socket.ping();
    else socket.terminate();
    hasAnswered = false;
  }, PING_EVERY_MS);
  socket.on('pong', () => {
    hasAnswered = true;
  });
  socket.on('close', () => clearInterval(timer));
}
