import type { View } from '../../../core/engine/view.ts';
import type { Scope, SharedTask } from '../../../core/protocol/shares.ts';
import type { Chunk } from '../../../core/protocol/transcript.ts';
import type { Transcript } from '../transcript.ts';
import { Scrubber } from './scrubber.ts';
import { CONTEXT_CHARS, sharedChunk } from './shared-chunk.ts';
import { sharedTask } from './shared-task.ts';

/** All that leaves a task for a share link passes through this. */
export class Lens {
  readonly #scrubber: Scrubber;
  readonly #transcript: Transcript;

  constructor(repo: string, transcript: Transcript) {
    this.#scrubber = new Scrubber(repo);
    this.#transcript = transcript;
  }

  task(task: View, scope: Scope): SharedTask {
    return sharedTask(task, scope, this.#scrubber);
  }

  diff(text: string): string {
    return this.#scrubber.written(text);
  }

  chunk(chunk: Chunk): Chunk {
    return sharedChunk(chunk, this.#transcript.outputBefore(chunk, CONTEXT_CHARS), this.#scrubber);
  }
}
