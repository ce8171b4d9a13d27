import type { Wire } from './wire.ts';

const [OPEN, CLOSED] = [1, 3];

/** An object's end of a wire. It outlives an eviction, as a hibernating socket does, but not a crash. */
export class Socket {
  readyState = OPEN;
  wire: Wire;
  #attachment = null;

  get isOpen(): boolean {
    return this.readyState === OPEN;
  }

  send(text: string): void {
    this.wire.sendToRunner(text);
  }

  close(): void {
    this.readyState = CLOSED;
    this.wire.cut('closed');
  }

  serializeAttachment(value): void {
    this.#attachment = value;
  }

  deserializeAttachment() {
    return this.#attachment;
  }
}
