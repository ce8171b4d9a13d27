import type { Context } from '../../engine/step.ts';
import type { Section } from '../../protocol/prompt.ts';
import { background, planSections } from '../plan/background.ts';
import { approve } from './approve.ts';
import { escalate } from './escalate.ts';
import { feedbackSections } from './feedback.ts';

const PLACE = 'You are working alone in a sandboxed copy of a repository, in the current folder.';
const NO_QUESTIONS =
  'Nobody can answer questions, so settle open points sensibly and mention them in your reply.';
const GROUND_RULES = `Keep to the project's conventions, change only what the work needs, and test what you change. \
Never weaken a test or a check to make it pass. Leave your edits uncommitted: they are checked in a clean \
copy without ignored files, and then shown to a person. Finish with a few sentences on what you did.`;

const RESUMED =
  'An earlier attempt at this was interrupted. Its edits are in the folder, so go on from them.';

/** A prompt for an agent that writes: the rules, the request, all feedback so far, then `sections`. */
export function brief(context: Context, ...sections: Section[]): Section[] {
  return briefWith(NO_QUESTIONS, context, ...sections);
}

export function briefWith(aboutQuestions: string, context: Context, ...sections: Section[]): Section[] {
  const rules = `${PLACE} ${aboutQuestions} ${GROUND_RULES}`;
  const guidance = context.outputs(escalate).flatMap(({ message }) => message ?? []);
  return [
    { trust: 'sluice', text: context.resumed ? `${rules}\n\n${RESUMED}` : rules },
    { trust: 'untrusted', title: 'The checks that will run', priority: 2, content: { source: 'checks' } },
    { trust: 'person', title: 'Request', text: context.task.request },
    { trust: 'person', title: 'The folder that it is about', text: context.task.folder ?? '' },
    ...background(context),
    ...planSections(context),
    ...feedbackSections(context.outputs(approve)),
    ...guidance.map((text): Section => ({ trust: 'person', title: 'Guidance', text })),
    ...context.messages.map(({ text }): Section => ({ trust: 'person', title: 'Message', text })),
    ...sections,
  ];
}
