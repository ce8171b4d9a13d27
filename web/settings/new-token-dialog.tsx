import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { NewToken } from '../../core/protocol/people.ts';
import { PERMISSIONS, SCOPES, type Scope } from '../../core/protocol/roles.ts';
import { refresh } from '../api/cache.ts';
import { post } from '../api/http.ts';
import { meQuery, tokensQuery } from '../api/queries.ts';
import { Checkbox, toggled } from '../ui/checkbox.tsx';
import { ConfirmDialog } from '../ui/confirm-dialog.tsx';
import { Select } from '../ui/select.tsx';
import { TextField } from '../ui/text-field.tsx';
import type { OneTime } from './one-time.tsx';

const LIFETIMES = [
  ...['7', '30', '90', '365'].map((days) => ({ value: days, label: `In ${days} days` })),
  { value: '', label: 'Never' },
];

export function NewTokenDialog({
  onMade,
  onClose,
}: {
  onMade(token: OneTime): void;
  onClose(): void;
}): ReactNode {
  const held = useQuery(meQuery).data?.permissions ?? [];
  const [label, setLabel] = useState('');
  const [scopes, setScopes] = useState<Scope[]>(['read']);
  const [days, setDays] = useState('90');

  async function make(): Promise<void> {
    const wanted: NewToken = { label, scopes, days: Number(days) || null };
    const { secret } = await post<{ secret: string }>('/api/tokens', wanted);
    onMade({ title: 'Your new token', what: 'token', secret, advice: 'Send it as a bearer token.' });
    await refresh(tokensQuery.queryKey);
  }
  return (
    <ConfirmDialog title="New API token" confirmation="Make the token" onConfirm={make} onClose={onClose}>
      <div className="grid grid-cols-[1fr_9rem] gap-3">
        <TextField
          label="Name"
          placeholder="Nightly job"
          required
          maxLength={100}
          value={label}
          onChange={setLabel}
        />
        <Select label="Expires" options={LIFETIMES} value={days} onChange={setDays} />
      </div>
      <fieldset>
        <legend className="mb-1 text-sm font-medium">It may</legend>
        {SCOPES.filter((scope) => held.includes(scope)).map((scope) => (
          <Checkbox
            key={scope}
            label={PERMISSIONS[scope]}
            checked={scopes.includes(scope)}
            disabled={scope === 'read'}
            onChange={() => setScopes(toggled(scopes, scope))}
          />
        ))}
      </fieldset>
    </ConfirmDialog>
  );
}
