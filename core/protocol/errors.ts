import type { Failure } from './reasons.ts';
import { keepStart } from './text.ts';

// Apart from the table of reasons, so that the page's first script can do without that.

const MAX_SUBJECT_CHARS = 1000;

export function asSubject(text: string): string {
  return keepStart(text.replace(/\.$/, ''), MAX_SUBJECT_CHARS);
}

export function unexpected(it: string): [message: string, next: string] {
  return [`Sluice met an unexpected error: ${it}.`, 'Try again, and report it if it stays.'];
}

/** The one error that crosses layers. Anything else that is thrown is reported as `internal`. */
export class SluiceError extends Error {
  readonly failure: Failure;

  constructor(reason: Failure) {
    super(`${reason.message} ${reason.next}`);
    this.failure = reason;
  }
}

export function failureOf(error: unknown): Failure {
  if (error instanceof SluiceError) return error.failure;
  const [message, next] = unexpected(asSubject(error instanceof Error ? error.message : String(error)));
  return { code: 'internal', message, next };
}
