import * as z from 'zod';
import { keepEnd } from '../../core/protocol/text.ts';
import type { Entry, Tokens } from '../../core/protocol/transcript.ts';
import { MAX_REPLY_CHARS } from './bounds.ts';
import { jsonLines } from './json-lines.ts';
import { type Ending, modelFailure } from './judge.ts';
import type { Report, Session } from './run.ts';
import { addTokens, UNKNOWN_USAGE } from './usage.ts';

const FLUSH_CHARS = 8000;
const SUMMARY_FIELDS = [
  'command',
  'file_path',
  'filePath',
  'notebook_path',
  'pattern',
  'path',
  'url',
  'query',
  'skill',
  'name',
  'description',
];

export const count = z.number().nonnegative().catch(0);
export const ToolInput = z.record(z.string(), z.unknown()).catch({});

export function toolCall(id: string, name: string, input: Record<string, unknown>): Entry {
  const summary = SUMMARY_FIELDS.map((field) => input[field]).find((value) => typeof value === 'string');
  return { type: 'tool_call', id, name, summary: summary ?? '', text: JSON.stringify(input, null, 2) };
}

/** What a CLI has said so far. Its reply is its text since the last tool. */
export class Reading {
  ending: Ending = 'unfinished';
  conversation: string | undefined;
  readonly usage = { ...UNKNOWN_USAGE };
  readonly #session: Session;
  #reply = '';
  #piece: { type: 'text' | 'thinking'; text: string } | undefined;

  constructor(session: Session, model: string | undefined) {
    this.#session = session;
    this.usage.model = model ?? null;
  }

  get reply(): string {
    return this.#reply.trim();
  }

  set reply(text: string) {
    this.#reply = keepEnd(text, MAX_REPLY_CHARS);
  }

  /** The events that fit `schema`, to the end of the output. */
  async *events<Event>(schema: z.ZodType<Event>): AsyncGenerator<Event> {
    for await (const line of jsonLines(this.#session.stdout, this.#session.emit)) {
      const { success, data } = schema.safeParse(line);
      if (success) yield data;
    }
  }

  add(entry: Entry): void {
    this.#flush();
    if (entry.type === 'tool_call' || entry.type === 'tool_result') this.#reply = '';
    if (entry.type === 'text') this.reply = entry.text;
    this.#session.emit(entry);
  }

  /** Text that comes a few words at a time. */
  stream(type: 'text' | 'thinking', text: string): void {
    if (this.#piece && (this.#piece.type !== type || this.#piece.text.length > FLUSH_CHARS)) this.#flush();
    this.#piece = { type, text: (this.#piece?.text ?? '') + text };
    if (type === 'text') this.reply = this.#reply + text;
  }

  spend(tokens: Tokens): void {
    this.usage.tokens = addTokens(this.usage.tokens, tokens);
  }

  fail(message: string, status?: number | null): void {
    this.ending = modelFailure({ cause: status === 401 ? 'sign_in' : 'other', message });
  }

  report(): Report {
    this.#flush();
    const { ending, usage, conversation } = this;
    return { ending, usage, conversation, reply: typeof ending === 'object' ? '' : this.reply };
  }

  #flush(): void {
    if (this.#piece?.text.trim()) this.#session.emit(this.#piece);
    this.#piece = undefined;
  }
}
