import { queryOptions } from '@tanstack/react-query';
import type { NewTemplate, Template } from '../../core/protocol/templates.ts';
import { get } from '../api/http.ts';
import { readDraft, replaceDraft } from '../ui/draft.ts';
import { BLANK, DRAFT_NAME, type RequestDraft } from './request-draft.ts';

export const templatesQuery = queryOptions({
  queryKey: ['templates'],
  queryFn: () => get<Template[]>('/api/templates'),
});

/** Fills the form in. The repository stays unless the template names one, and a typed request can be had back. */
export function applyTemplate({ id: _, name: __, budgetUsd, ...fields }: Template): void {
  const { repo, runner, request, displaced } = readDraft(DRAFT_NAME, BLANK);
  replaceDraft(DRAFT_NAME, {
    ...BLANK,
    repo,
    runner,
    ...fields,
    budget: String(budgetUsd ?? ''),
    displaced: displaced || request,
  } satisfies RequestDraft);
}

export function templateOf(name: string, draft: RequestDraft): NewTemplate {
  const { request, workflow, review, dimensions, adversarial } = draft;
  const given = (text: string | null) => text?.trim() || undefined;
  return {
    name,
    request,
    repo: given(draft.repo),
    runner: given(draft.runner),
    base: given(draft.base),
    agent: given(draft.agent),
    model: given(draft.model),
    effort: given(draft.effort) as NewTemplate['effort'],
    budgetUsd: Number(draft.budget) || undefined,
    workflow,
    review,
    dimensions,
    adversarial,
  };
}
