import type { State } from '../../../core/engine/state.ts';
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
  /** An agent quotes what it reads, and nothing could tell an attachment's words from others. */
  readonly #hidesTranscript: boolean;

  constructor({ spec, hadAttachments }: State, transcript: Transcript) {
    this.#scrubber = new Scrubber(spec.repo);
    this.#hidesTranscript = hadAttachments;
    this.#transcript = transcript;
  }

  task(task: View, scope: Scope): SharedTask {
    return sharedTask(task, this.#hidesTranscript ? { ...scope, transcript: false } : scope, this.#scrubber);
  }

  diff(text: string): string {
    return this.#scrubber.written(text);
  }

  chunk(chunk: Chunk): Chunk {
    if (this.#hidesTranscript) return { id: chunk.id, work: chunk.work, entries: [] };
    return sharedChunk(chunk, this.#transcript.outputBefore(chunk, CONTEXT_CHARS), this.#scrubber);
  }
}
