import type { NewTask } from '../../core/protocol/api.ts';
import type { Survey } from '../../core/protocol/queries.ts';

export const DRAFT_NAME = 'new-task';

/** The review's settings are missing until the person departs from the repository's. */
export interface RequestDraft extends Pick<NewTask, 'review' | 'dimensions' | 'adversarial'> {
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
    review: draft.review ?? survey.review.always,
    dimensions: draft.dimensions,
    adversarial: draft.adversarial,
    dirty: draft.dirty && survey.dirty,
    mustPass: draft.mustPass.filter((name) => offered.includes(name)),
  };
}
