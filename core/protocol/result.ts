import { type Failure, SluiceError } from './reasons.ts';

/** A value, or why there is none. Errors lose their class between objects, so refusals travel like this. */
export type Result<T> = { ok: true; value: T } | { ok: false; failure: Failure };

export function attempt<T>(action: () => T): Result<T> {
  try {
    return { ok: true, value: action() };
  } catch (error) {
    if (error instanceof SluiceError) return { ok: false, failure: error.failure };
    throw error;
  }
}

export function unwrap<T>(result: Result<T>): T {
  if (result.ok) return result.value;
  throw new SluiceError(result.failure);
}
