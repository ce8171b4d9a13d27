import { fail, type ReasonCode } from '../../core/protocol/reasons.ts';

/** The one that has this id, or else this name in any case. */
export function findNamed<T extends { id: string; name: string }>(
  all: T[],
  typed: string,
  missing: ReasonCode,
): T {
  const byId = all.find(({ id }) => id === typed);
  const named = all.filter(({ name }) => name.toLowerCase() === typed.toLowerCase());
  if (!byId && named.length > 1)
    fail('request.invalid', `several are called ${typed}, so name one by its id`);
  return byId ?? named[0] ?? fail(missing, typed);
}
