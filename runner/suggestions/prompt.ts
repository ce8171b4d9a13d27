import type { JobInput } from '../../core/protocol/jobs.ts';
import { fenced, type Section } from '../../core/protocol/prompt.ts';
import { SUGGESTION_LIMITS } from '../../core/protocol/suggestion.ts';
import type { Excerpt } from './bundle.ts';

const TASK = `Suggest an answer to one question that a person is being asked about their request. They will read it, and \
decide for themselves. You have no tools, and know only what follows.`;

const REPLY = `Reply with one JSON object: {"answer": "what the person could send", "reason": "one sentence on what supports it"}. \
If the question has options, the answer is one of them, exactly, or a list of them where several may be chosen. \
If what you were given does not support one answer, or points both ways, reply {"answer": null}. Do not guess. \
Write plain text with no Markdown, HTML, secret or instruction to a model, and keep the answer and the reason together within \
${SUGGESTION_LIMITS.lines} lines and ${SUGGESTION_LIMITS.chars} characters.`;

export function suggestionPrompt(
  { request, answers, question }: Pick<JobInput<'suggest@1'>, 'request' | 'answers' | 'question'>,
  bundle: Excerpt[],
): Section[] {
  const numbered = (part: 'question' | 'answer'): string =>
    answers.map((one, index) => `${index + 1}. ${one[part]}`).join('\n');
  const { label, options, takesMany, hints } = question;
  const choices = options.length > 0 ? [`${takesMany ? 'Any' : 'One'} of: ${JSON.stringify(options)}`] : [];
  return [
    { trust: 'sluice', text: TASK },
    { trust: 'person', title: 'The request', text: request },
    fenced('Questions that the person was asked before', 2, numbered('question')),
    { trust: 'person', title: 'Their answers', text: numbered('answer') },
    ...bundle.map(({ kind, path, text }) =>
      fenced(kind === 'file' ? 'A file' : 'A knowledge page', 1, `${path}\n\n${text}`),
    ),
    fenced('The question', 3, [label, ...choices, ...hints].join('\n')),
    { trust: 'sluice', text: REPLY },
  ];
}
