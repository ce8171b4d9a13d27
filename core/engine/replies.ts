import * as z from 'zod';
import { firstIssue } from '../protocol/common.ts';
import type { Section } from '../protocol/prompt.ts';
import { type Failure, failure } from '../protocol/reasons.ts';
import type { Path } from './path.ts';
import { liveWork, type State, type Work } from './state.ts';

const REPAIR = 'Your reply above could not be read. Give it again as one JSON value of the shape asked for.';

/** Models put prose or a code fence around JSON, however they are asked. */
function jsonIn(reply: string): unknown {
  const fenced = reply.match(/^```(?:json)?\s*$(.*)^```\s*$/ims)?.[1];
  for (const text of [reply, fenced, reply.slice(reply.indexOf('{'), reply.lastIndexOf('}') + 1)]) {
    try {
      return JSON.parse(text ?? '');
    } catch {}
  }
  return undefined;
}

export function readReply(shape: z.ZodType, reply: string): { output: unknown } | { fault: Failure } {
  if (shape instanceof z.ZodString) return { output: reply };
  const data = jsonIn(reply);
  const parsed = shape.safeParse(data);
  if (parsed.success && parsed.data !== null) return { output: parsed.data };
  return {
    fault: failure(
      'agent.bad_reply',
      data && parsed.error ? firstIssue(parsed.error) : 'it holds no JSON object',
      reply,
    ),
  };
}

/** The attempt whose reply the next one at this path is to repair. */
export function unreadableAttempt(state: State, path: Path): Work | undefined {
  return liveWork(state).find((work) => work.path === path && work.reason?.code === 'agent.bad_reply');
}

export function repairSections({ reason, facts }: Work): Section[] {
  const content = `${reason?.message}\n\n${facts?.reply}`;
  return [
    { trust: 'untrusted', title: 'Your earlier reply', priority: 9, content },
    { trust: 'sluice', text: REPAIR },
  ];
}
