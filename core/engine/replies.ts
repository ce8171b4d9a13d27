import * as z from 'zod';
import { firstIssue } from '../protocol/common.ts';
import { objectsIn } from '../protocol/json-in-prose.ts';
import type { Section } from '../protocol/prompt.ts';
import { type Failure, failure } from '../protocol/reasons.ts';
import type { Path } from './path.ts';
import { liveWork, type State, type Work } from './state.ts';

const REPAIR = 'Your reply above could not be read. Give it again as one JSON value of the shape asked for.';

export function readReply(shape: z.ZodType, reply: string): { output: unknown } | { fault: Failure } {
  if (shape instanceof z.ZodString) return { output: reply };
  const readings = objectsIn(reply).map((data) => shape.safeParse(data));
  const [fit, another] = readings.filter(({ success }) => success);
  if (fit && !another) return { output: fit.data };
  const error = readings.at(-1)?.error;
  const why = another
    ? 'it holds more than one answer'
    : error
      ? firstIssue(error)
      : 'it holds no JSON object';
  return { fault: failure('agent.bad_reply', why, reply) };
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
