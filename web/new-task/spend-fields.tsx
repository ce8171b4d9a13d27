import type { ReactNode } from 'react';
import { Checkbox } from '../ui/checkbox.tsx';
import { Fold } from '../ui/fold.tsx';
import { Select } from '../ui/select.tsx';
import { TextField } from '../ui/text-field.tsx';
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
        <TextField
          label="Model"
          placeholder="Default"
          value={model}
          onChange={(value) => edit({ model: value })}
        />
        <Select
          label="Effort"
          options={EFFORTS}
          value={effort}
          onChange={(value) => edit({ effort: value })}
        />
        <TextField
          label="Budget in dollars"
          type="number"
          min="0.01"
          step="0.01"
          placeholder="None"
          value={budget}
          onChange={(value) => edit({ budget: value })}
        />
      </div>
      <Checkbox
        label="Remember the agent, model and effort"
        checked={remember}
        onChange={() => edit({ remember: !remember })}
      />
    </Fold>
  );
}
