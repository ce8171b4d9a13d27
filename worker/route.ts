import { OpenAPIHono } from '@hono/zod-openapi';
import type { Context } from 'hono';
import * as z from 'zod';
import { ApiError } from '../core/protocol/api.ts';
import { firstIssue } from '../core/protocol/common.ts';
import { fail } from '../core/protocol/reasons.ts';
import type { Api } from './env.ts';

export type ApiContext = Context<Api>;

export function router(): OpenAPIHono<Api> {
  return new OpenAPIHono<Api>({
    defaultHook(result) {
      if (!result.success) fail('request.invalid', firstIssue(result.error));
    },
  });
}

function json<Schema extends z.ZodType>(schema: Schema, description: string) {
  return { description, content: { 'application/json': { schema } } };
}

export function takes<Schema extends z.ZodType>(schema: Schema) {
  return { body: { ...json(schema, 'The request'), required: true } };
}

/** A body whose every field is optional, so that it can be left out. */
export function mayTake<Schema extends z.ZodType>(schema: Schema) {
  return { body: json(schema, 'The request') };
}

export function gives<Schema extends z.ZodType>(schema: Schema, description: string) {
  return { 200: json(schema, description), '4XX': json(ApiError, 'A refusal') };
}

/** One person's key never matches another's. */
export function idempotencyKey(c: ApiContext): string | undefined {
  const key = c.req.header('idempotency-key');
  if (key && key.length > 200) fail('request.invalid', 'an Idempotency-Key has at most 200 characters');
  return key && `${c.var.caller.person.id}:${key}`;
}

export const Nothing = z.object({});

export const ofId = { params: z.object({ id: z.string() }) };
export const Link = z.object({ url: z.string() });
