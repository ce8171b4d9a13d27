import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Runner, Sharing } from '../../core/protocol/api.ts';
import { OTHERS_MAY, RUNNER_ACCESS } from '../../core/protocol/runner-access.ts';
import { reveal } from '../../core/protocol/text.ts';
import { refresh } from '../api/cache.ts';
import { post } from '../api/http.ts';
import { runnersQuery } from '../api/queries.ts';
import { peopleQuery } from '../settings/queries.ts';
import { ErrorCallout } from '../ui/callout.tsx';
import { Checkbox, toggled } from '../ui/checkbox.tsx';
import { ConfirmDialog } from '../ui/confirm-dialog.tsx';
import { Loading } from '../ui/loading.tsx';

const LABELS = { nothing: 'Look only', review: 'Review', use: 'Use' };

export function SharingDialog({ runner, onClose }: { runner: Runner; onClose(): void }): ReactNode {
  const people = useQuery({
    ...peopleQuery,
    select: (all) => all.filter(({ id }) => id !== runner.owner.id),
  });
  const [users, setUsers] = useState(runner.users);
  const [others, setOthers] = useState(runner.others);
  async function save(): Promise<void> {
    await post(`/api/runners/${encodeURIComponent(runner.id)}/sharing`, { users, others } satisfies Sharing);
    await refresh(runnersQuery.queryKey);
  }
  return (
    <ConfirmDialog
      title={`Who may use ${reveal(runner.name)}?`}
      confirmation="Save"
      onConfirm={save}
      onClose={onClose}
    >
      <p className="text-muted">
        Whoever uses it runs agents on its allowed repositories, with your keys and at your cost.
      </p>
      <fieldset>
        <legend className="mb-1 text-sm font-medium">You, and</legend>
        {people.isPending && <Loading what="people" />}
        <ErrorCallout error={people.error} retry={people.refetch} />
        {people.data?.length === 0 && <p className="text-sm text-muted">Nobody else has joined yet.</p>}
        {people.data?.map(({ id, name, role }) => (
          <Checkbox
            key={id}
            label={`${reveal(name)} (${role})`}
            checked={users.includes(id)}
            onChange={() => setUsers(toggled(users, id))}
          />
        ))}
      </fieldset>
      <fieldset>
        <legend className="mb-1 text-sm font-medium">Everyone else</legend>
        {RUNNER_ACCESS.map((access) => (
          <Checkbox
            key={access}
            type="radio"
            name="others"
            label={LABELS[access]}
            hint={OTHERS_MAY[access]}
            checked={access === others}
            onChange={() => setOthers(access)}
          />
        ))}
      </fieldset>
    </ConfirmDialog>
  );
}
