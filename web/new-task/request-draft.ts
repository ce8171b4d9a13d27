import type { NewTask } from '../../core/protocol/api.ts';
import type { Survey } from '../../core/protocol/queries.ts';

export interface RequestDraft {
  request: string;
  /** Null until the person has chosen, while the runner's first repository stands in. */
  repo: string | null;
  base: string;
  agent: string;
  yes: boolean;
  dirty: boolean;
  mustPass: string[];
}

export const BLANK: RequestDraft = {
  request: '',
  repo: null,
  base: '',
  agent: '',
  yes: false,
  dirty: false,
  mustPass: [],
};

/** A draft outlives the survey that it was made under, so only what is still on offer is sent. */
export function newTask(draft: RequestDraft, survey: Survey, agent: string | undefined): NewTask {
  const offered = survey.checks.filter((check) => check.failing !== false).map((check) => check.name);
  return {
    request: draft.request,
    repo: survey.repo,
    base: draft.base.trim() || undefined,
    agent,
    yes: draft.yes,
    dirty: draft.dirty && survey.dirty,
    mustPass: draft.mustPass.filter((name) => offered.includes(name)),
  };
}
