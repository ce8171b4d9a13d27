import type { NewTask } from '../../core/protocol/api.ts';
import type { Survey } from '../../core/protocol/queries.ts';
import { BUILT_IN_WORKFLOWS, type WorkflowOffer } from '../../core/protocol/workflows.ts';

export const DRAFT_NAME = 'new-task';

/** The review's settings are missing until the person departs from the repository's. */
export interface RequestDraft
  extends Pick<NewTask, 'review' | 'dimensions' | 'adversarial' | 'guided' | 'reviewItems'> {
  workflow: string;
  request: string;
  /** The request that a template took the place of. */
  displaced: string;
  runner: string;
  /** Null until the person has chosen, while the runner's first repository stands in. */
  repo: string | null;
  base: string;
  agent: string;
  model: string;
  effort: string;
  budget: string;
  remember: boolean;
  yes: boolean;
  dirty: boolean;
  mustPass: string[];
}

export const BLANK: RequestDraft = {
  workflow: 'quick',
  request: '',
  displaced: '',
  runner: '',
  repo: null,
  base: '',
  agent: '',
  model: '',
  effort: '',
  budget: '',
  remember: false,
  yes: false,
  dirty: false,
  mustPass: [],
};

/** Choosing a repository drops the choices that were about another. */
export function inRepository(repo: string | null): Partial<RequestDraft> {
  return { repo, base: '', dirty: false, mustPass: [] };
}

function offerOf({ workflow }: RequestDraft, { workflows }: Survey): WorkflowOffer | undefined {
  return [...BUILT_IN_WORKFLOWS, ...workflows].find(({ name }) => name === workflow);
}

export function isReviewed(draft: RequestDraft, survey: Survey): boolean {
  return draft.review ?? (survey.review.always || offerOf(draft, survey)?.uses.includes('review') === true);
}

/** A choice is undefined where the workflow has no step for it. */
export function workflowChoices(
  draft: RequestDraft,
  survey: Survey,
): Pick<NewTask, 'workflow' | 'guided' | 'reviewItems'> {
  const { name = 'quick', uses = [] } = offerOf(draft, survey) ?? {};
  const { guided = name === 'full' && !draft.yes, reviewItems = false } = draft;
  return {
    workflow: name,
    guided: uses.includes('plan') || uses.includes('spec') ? guided : undefined,
    reviewItems: uses.includes('items') && isReviewed(draft, survey) ? reviewItems : undefined,
  };
}

/** A draft outlives the survey that it was made under, so only what is still on offer is sent. */
export function newTask(
  draft: RequestDraft,
  survey: Survey,
  worker: Pick<NewTask, 'runner' | 'agent'>,
): NewTask {
  const offered = survey.checks.filter((check) => check.failing !== false).map((check) => check.name);
  return {
    request: draft.request,
    repo: survey.repo,
    base: draft.base.trim() || undefined,
    ...worker,
    model: draft.model.trim() || undefined,
    effort: (draft.effort || undefined) as NewTask['effort'],
    budget: { usd: Number(draft.budget) || undefined },
    remember: draft.remember,
    yes: draft.yes,
    ...workflowChoices(draft, survey),
    review: isReviewed(draft, survey),
    dimensions: draft.dimensions,
    adversarial: draft.adversarial,
    dirty: draft.dirty && survey.dirty,
    mustPass: draft.mustPass.filter((name) => offered.includes(name)),
  };
}
