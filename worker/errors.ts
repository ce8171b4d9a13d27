import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { ApiError } from '../core/protocol/api.ts';
import { type Failure, failure, failureOf, type ReasonCode } from '../core/protocol/reasons.ts';

type Status = 400 | 401 | 403 | 404 | 409 | 413 | 422 | 429 | 500 | 503;

/** Any other refusal is a well-formed request that cannot be met: 422. */
const STATUS: Partial<Record<ReasonCode, Status>> = {
  'request.empty': 400,
  'request.invalid': 400,
  'form.invalid': 400,
  'auth.required': 401,
  'auth.link_used': 401,
  'invitation.used': 401,
  'passkey.unknown': 401,
  'share.gone': 401,
  'share.left_out': 403,
  'auth.forbidden': 403,
  'auth.role': 403,
  'auth.scope': 403,
  'approval.own': 403,
  'runner.not_shared': 403,
  'runner.not_yours': 403,
  'repo.not_allowed': 403,
  'route.not_found': 404,
  'task.not_found': 404,
  'token.not_found': 404,
  'invitation.not_found': 404,
  'runner.unknown': 404,
  'pairing.unknown': 404,
  'login.unknown': 404,
  'person.not_found': 404,
  'passkey.not_found': 404,
  'pairing.too_many': 429,
  'auth.throttled': 429,
  'task.wrong_state': 409,
  'form.closed': 409,
  'suggestion.stale': 409,
  'approval.stale': 409,
  'approval.unseen': 409,
  'request.too_large': 413,
  internal: 500,
  'runner.offline': 503,
};

export function errorResponse(error: Error, c: Context): Response {
  const reason = reasonFor(error);
  if (reason.code === 'internal') console.error(error);
  return c.json({ error: reason } satisfies ApiError, STATUS[reason.code] ?? 422);
}

function reasonFor(error: Error): Failure {
  if (error instanceof HTTPException) return failure('request.invalid', error.message);
  // An object migrates in its constructor, and of an error there only the words reach its caller.
  const newer = failure('storage.newer');
  return error.message.startsWith(newer.message) ? newer : failureOf(error);
}
