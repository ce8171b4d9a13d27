import * as z from 'zod';
import { objectsIn } from '../../core/protocol/json-in-prose.ts';
import { asAnswer, Scalar } from '../../core/protocol/question.ts';
import type { Advice, AskedQuestion } from '../../core/protocol/suggestion.ts';

const MAX_REPLY_CHARS = 20_000;

const Reply = z.union([
  z.object({ answer: z.null() }),
  z.object({ answer: z.union([Scalar, z.array(Scalar)]), reason: z.string().trim().min(1) }),
]);

/** Whatever else the reply holds, such as its own account of its sources, is dropped. */
export function readSuggestion(
  reply: string,
  { options, takesMany }: AskedQuestion,
): Pick<Advice, 'answer' | 'reason'> | 'weak' | 'unreadable' {
  const objects = reply.length > MAX_REPLY_CHARS ? [] : objectsIn(reply);
  const [read, another] = objects.flatMap((data) => Reply.safeParse(data).data ?? []);
  if (!read || another) return 'unreadable';
  if (read.answer === null) return 'weak';

  const given = [read.answer].flat().map((value) => {
    const text = asAnswer(value);
    if (options.includes(text)) return text;
    return options.find((option) => option.toLowerCase() === plain(text).toLowerCase()) ?? plain(text);
  });
  const reason = plain(read.reason);
  if (takesMany) return { answer: [...new Set(given)], reason };
  return given.length === 1 ? { answer: given.join(), reason } : 'unreadable';
}

/** Models put a name in backticks however they are asked. */
function plain(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(/(?<!`)`([^`\n]+)`(?!`)/g, '$1')
    .trim();
}
