import type { View } from '../../core/engine/view.ts';
import type { TaskFrame } from '../../core/protocol/api.ts';
import type { SharedFrame } from '../../core/protocol/shares.ts';
import type { Chunk } from '../../core/protocol/transcript.ts';
import { withUrl } from '../../worker/urls.ts';
import { openSockets, type Pass } from '../sockets.ts';
import type { Lens } from './sharing/lens.ts';

/** What a socket remembers while its object sleeps. */
export interface Viewer {
  origin: string;
  wantsChunks: boolean;
  /** Set for a share link, or the preview of one. */
  pass?: Pass;
}

/** Tells a task's sockets what happens. Each kind of frame is made once, however many get it. */
export class Viewers {
  readonly #ctx: DurableObjectState;
  readonly #lens: () => Lens;

  constructor(ctx: DurableObjectState, lens: () => Lens) {
    this.#ctx = ctx;
    this.#lens = lens;
  }

  showTask(task: () => View, sockets = openSockets(this.#ctx)): void {
    send(
      sockets,
      ({ origin, pass }) =>
        ({
          type: 'task',
          task: pass ? this.#lens().task(task(), pass) : withUrl(task(), origin),
        }) as TaskFrame | SharedFrame,
    );
  }

  showChunk(chunk: Chunk, sockets = openSockets(this.#ctx)): void {
    send(sockets, ({ wantsChunks, pass }) =>
      wantsChunks ? { type: 'chunk', chunk: pass ? this.#lens().chunk(chunk) : chunk } : undefined,
    );
  }
}

function send(sockets: WebSocket[], frameFor: (viewer: Viewer) => TaskFrame | SharedFrame | undefined): void {
  for (const [kind, group] of Map.groupBy(sockets, (socket) =>
    JSON.stringify(socket.deserializeAttachment()),
  )) {
    const viewer: Viewer = JSON.parse(kind);
    // The alarm that closes an expired link's sockets may be late.
    const frame = Date.now() < (viewer.pass?.expiresAt ?? Infinity) && frameFor(viewer);
    if (!frame) continue;
    const text = JSON.stringify(frame);
    for (const socket of group) socket.send(text);
  }
}
