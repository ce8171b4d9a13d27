import type { ReactNode } from 'react';
import type { Survey } from '../../core/protocol/queries.ts';
import { reveal } from '../../core/protocol/text.ts';
import { BUILT_IN_WORKFLOWS, suggestWorkflow } from '../../core/protocol/workflows.ts';
import { Checkbox } from '../ui/checkbox.tsx';
import { type RequestDraft, workflowChoices } from './request-draft.ts';

interface Props {
  survey: Survey;
  draft: RequestDraft;
  edit(changes: Partial<RequestDraft>): void;
}

export function WorkflowFields({ survey, draft, edit }: Props): ReactNode {
  const { workflow, guided, reviewItems } = workflowChoices(draft, survey);
  const suggested = draft.request.trim() && suggestWorkflow(draft.request);
  return (
    <fieldset>
      <legend className="mb-1 text-sm font-medium">Workflow</legend>
      {[...BUILT_IN_WORKFLOWS, ...survey.workflows].map(({ name, description }) => (
        <div key={name}>
          <Checkbox
            type="radio"
            name="workflow"
            label={name === suggested ? `${name} (suggested for a request of this size)` : name}
            hint={reveal(description)}
            checked={name === workflow}
            onChange={() => edit({ workflow: name, guided: undefined })}
          />
          <div className="pl-6.5 empty:hidden">
            {name === workflow && guided !== undefined && (
              <Checkbox
                label={`Stop for me at the ${workflow === 'full' ? 'spec and the plan' : 'plan'}`}
                checked={guided}
                onChange={() => edit({ guided: !guided })}
              />
            )}
            {name === workflow && reviewItems !== undefined && (
              <Checkbox
                label="Review each item before it is merged"
                checked={reviewItems}
                onChange={() => edit({ reviewItems: !reviewItems })}
              />
            )}
          </div>
        </div>
      ))}
    </fieldset>
  );
}
