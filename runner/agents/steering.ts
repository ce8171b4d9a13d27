import { randomUUID } from 'node:crypto';
import type { Session } from './run.ts';

/** Follows each message from the mailbox to the model. A CLI's echo says only that its next request holds it. */
export class Steering {
  readonly #session: Session;
  readonly #sent = new Map<string, string>();
  readonly #echoed: string[] = [];
  #isListening = false;

  constructor(session: Session) {
    this.#session = session;
  }

  /** `send` gives the CLI a message, with the tag by which it will echo it. */
  listen(send: (tag: string, text: string) => void): void {
    if (this.#isListening) return;
    this.#isListening = true;
    this.#session.mailbox.listen(({ id, text }) => {
      const tag = randomUUID();
      this.#sent.set(tag, id);
      send(tag, text.toWellFormed());
    });
  }

  onEcho(tag: string): void {
    const id = this.#sent.get(tag);
    if (this.#sent.delete(tag) && id !== undefined) this.#echoed.push(id);
  }

  /** The model has begun an answer, so it has all that was echoed. */
  onAnswer(): void {
    for (const id of this.#echoed.splice(0)) this.#session.mailbox.delivered(id);
  }
}
