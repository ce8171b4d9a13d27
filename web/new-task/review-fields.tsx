import type { ReactNode } from 'react';
import { DIMENSIONS, type DimensionName } from '../../core/protocol/dimensions.ts';
import type { Survey } from '../../core/protocol/queries.ts';
import { Checkbox, toggled } from '../ui/checkbox.tsx';
import { Fold } from '../ui/fold.tsx';
import type { RequestDraft } from './request-draft.ts';

interface Props {
  policy: Survey['review'];
  draft: RequestDraft;
  edit(changes: Partial<RequestDraft>): void;
}

export function ReviewFields({ policy, draft, edit }: Props): ReactNode {
  const { review = policy.always, dimensions = policy.dimensions, adversarial = policy.adversarial } = draft;
  return (
    <div>
      <Checkbox
        label="Have agents review it"
        hint="It costs one more agent run, and more if there are findings to verify."
        checked={review}
        onChange={() => edit({ review: !review })}
      />
      {review && (
        <div className="pl-6.5">
          <Checkbox
            label="Also try to break it"
            checked={adversarial}
            onChange={() => edit({ adversarial: !adversarial })}
          />
          <Fold
            summary={`Correctness, and ${dimensions.length} of ${DIMENSIONS.length} other dimensions`}
            summaryClassName="py-1 text-sm text-muted"
          >
            <div className="grid sm:grid-cols-2">
              {DIMENSIONS.map((name) => (
                <Checkbox
                  key={name}
                  label={name.replace('-', ' ')}
                  checked={dimensions.includes(name)}
                  onChange={() => edit({ dimensions: toggled<DimensionName>(dimensions, name) })}
                />
              ))}
            </div>
          </Fold>
        </div>
      )}
    </div>
  );
}
