import type { ReactNode } from 'react';
import { Checkbox } from '../ui/checkbox.tsx';
import { Fold } from '../ui/fold.tsx';
import { Labelled } from '../ui/labelled.tsx';
import { Select } from '../ui/select.tsx';
import type { RequestDraft } from './request-draft.ts';

const EFFORTS = ['', 'low', 'medium', 'high', 'max'].map((value) => ({ value, label: value || 'Default' }));

export function SpendFields({
  draft,
  edit,
}: {
  draft: RequestDraft;
  edit(changes: Partial<RequestDraft>): void;
}): ReactNode {
  const { model, effort, budget, remember } = draft;
  return (
    <Fold
      summary="Model, effort and budget"
      summaryClassName="text-sm text-muted"
      startOpen={Boolean(model || effort || budget)}
    >
      <div className="grid gap-3 pt-2 sm:grid-cols-3">
        <Labelled label="Model">
          {(id) => (
            <input
              id={id}
              className="input"
              placeholder="Default"
              autoCapitalize="none"
              value={model}
              onChange={(event) => edit({ model: event.target.value })}
            />
          )}
        </Labelled>
        <Select
          label="Effort"
          options={EFFORTS}
          value={effort}
          onChange={(value) => edit({ effort: value })}
        />
        <Labelled label="Budget in dollars">
          {(id) => (
            <input
              id={id}
              type="number"
              min="0.01"
              step="0.01"
              className="input"
              placeholder="None"
              value={budget}
              onChange={(event) => edit({ budget: event.target.value })}
            />
          )}
        </Labelled>
      </div>
      <Checkbox
        label="Remember the agent, model and effort"
        checked={remember}
        onChange={() => edit({ remember: !remember })}
      />
    </Fold>
  );
}
