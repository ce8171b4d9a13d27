export interface Message {
  id: string;
  text: string;
}

/** What people say to an agent while it works. Each message is handed out once, however often it is posted. */
export class Mailbox {
  readonly #known = new Set<string>();
  readonly #waiting: Message[] = [];
  readonly #onDelivered: (id: string) => void;
  #listener: ((message: Message) => void) | undefined;

  constructor(onDelivered: (id: string) => void = () => {}) {
    this.#onDelivered = onDelivered;
  }

  post(message: Message): void {
    if (this.#known.has(message.id)) return;
    this.#known.add(message.id);
    if (this.#listener) this.#listener(message);
    else this.#waiting.push(message);
  }

  /** The messages that nobody has been handed yet. */
  take(): Message[] {
    return this.#waiting.splice(0);
  }

  /** For an agent that can be steered. It gets those that wait, and then each as it comes. */
  listen(listener: (message: Message) => void): void {
    this.#listener = listener;
    for (const message of this.take()) listener(message);
  }

  /** The model has been given this message. One for which this is never called goes to another run. */
  delivered(id: string): void {
    this.#onDelivered(id);
  }
}
