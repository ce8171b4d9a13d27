import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { type Failure, failure } from '../../core/protocol/reasons.ts';
import type { Tokens } from '../../core/protocol/transcript.ts';
import { refusalOf } from '../agents/failures/refusal.ts';
import { NO_TOKENS } from '../agents/usage.ts';
import type { CallWatcher } from '../network/gateway.ts';
import { closed, collect, eachEvent, parseJson } from './tap.ts';
import { type Reading, wireAt } from './wires.ts';

/** One answered request, as the proxy saw it. */
export interface Call {
  asked: string | null;
  served: string | null;
  /** Null if the answer did not say. */
  tokens: Tokens | null;
}

export interface MeterEvents {
  onCall(call: Call): void;
  onHeaders(headers: IncomingHttpHeaders): void;
  onRefusal(refusal: Failure): void;
  /** One of the others threw, as on a full disk. */
  onError(error: unknown): void;
}

/** Reads what passes between one run and its model, and never holds it up. */
export class Meter {
  readonly calls: Call[] = [];
  /** Why the latest request failed, if it did. */
  refusal: Failure | null = null;
  readonly #events: MeterEvents;
  readonly #open = new Set<Promise<void>>();

  constructor(events: MeterEvents) {
    this.#events = events;
  }

  /** Call this in the turn in which the request is piped on, so that it takes nothing from it. */
  watch(path: string, request: IncomingMessage): CallWatcher | undefined {
    const wire = wireAt(path);
    if (!wire) return undefined;
    const sent = collect(request);
    return {
      failed: (error) => this.#refuse(failure('agent.network', '', error.message)),
      answered: (answer) => {
        const reading = this.#read(
          answer,
          (event) => wire.safeParse(event).data,
          () => askedModel(path, sent()),
        ).catch(this.#events.onError);
        this.#open.add(reading);
        void reading.finally(() => this.#open.delete(reading));
      },
    };
  }

  /** Resolves when every answer so far has been counted. */
  async settled(): Promise<void> {
    await Promise.all(this.#open);
  }

  async #read(
    answer: IncomingMessage,
    parse: (event: unknown) => Reading | undefined,
    asked: () => string | null,
  ): Promise<void> {
    this.#events.onHeaders(answer.headers);
    const status = answer.statusCode ?? 502;
    if (status >= 300) {
      const body = collect(answer);
      await closed(answer);
      return this.#refuse(refusalOf(status, answer.headers, body()));
    }

    this.refusal = null;
    let served: string | null = null;
    let tokens: Tokens | null = null;
    await eachEvent(answer, (event) => {
      const reading = parse(event);
      served = reading?.model?.slice(0, 200) ?? served;
      const given = Object.entries(reading?.tokens ?? {}).filter(([, count]) => count !== undefined);
      if (given.length > 0) tokens = { ...NO_TOKENS, ...tokens, ...Object.fromEntries(given) };
    });
    const call = { asked: asked(), served, tokens };
    this.calls.push(call);
    this.#events.onCall(call);
  }

  #refuse(refusal: Failure): void {
    this.refusal = refusal;
    this.#events.onRefusal(refusal);
  }
}

function askedModel(path: string, body: string): string | null {
  const named =
    /\/models\/([^:]+):/.exec(path)?.[1] ?? (parseJson(body) as { model?: unknown } | undefined)?.model;
  return typeof named === 'string' ? named.slice(0, 200) : null;
}
