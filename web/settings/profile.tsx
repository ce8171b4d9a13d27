import { useMutation, useQuery } from '@tanstack/react-query';
import { CircleUser } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { refresh } from '../api/cache.ts';
import { post } from '../api/http.ts';
import { meQuery } from '../api/queries.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { ConfirmDialog } from '../ui/confirm-dialog.tsx';
import { forgetDrafts } from '../ui/draft.ts';
import { TextField } from '../ui/text-field.tsx';
import { peopleQuery } from './queries.ts';
import { ROLE_WORDS } from './roles.ts';
import { Row } from './rows.tsx';

export function Profile(): ReactNode {
  const { data: me } = useQuery(meQuery);
  const [renaming, setRenaming] = useState(false);
  const signOut = useMutation({
    mutationFn: () => post('/api/sign-out'),
    // Drafts go with the session, and a fresh page forgets every task that this one holds.
    onSuccess: () => {
      forgetDrafts();
      location.assign('/');
    },
  });
  if (!me) return null;

  const { label, hint } = ROLE_WORDS[me.role];
  return (
    <>
      <ul className="card">
        <Row
          Icon={CircleUser}
          title={me.name}
          badges={<Badge>{label}</Badge>}
          detail={hint}
          error={signOut.error}
        >
          <div className="flex gap-2 max-sm:basis-full max-sm:*:flex-1">
            <Button onClick={() => setRenaming(true)}>Change name</Button>
            <Button busy={signOut.isPending} onClick={() => signOut.mutate()}>
              Sign out
            </Button>
          </div>
        </Row>
      </ul>
      {renaming && <RenameDialog current={me.name} onClose={() => setRenaming(false)} />}
    </>
  );
}

function RenameDialog({ current, onClose }: { current: string; onClose(): void }): ReactNode {
  const [name, setName] = useState(current);
  async function rename(): Promise<void> {
    await post('/api/me', { name });
    await Promise.all([refresh(meQuery.queryKey), refresh(peopleQuery.queryKey)]);
  }
  return (
    <ConfirmDialog title="Change your name" confirmation="Save" onConfirm={rename} onClose={onClose}>
      <TextField
        label="Name"
        required
        maxLength={100}
        autoComplete="name"
        autoCapitalize="words"
        value={name}
        onChange={setName}
      />
      <p className="text-sm text-muted">It shows on your approvals and in receipts, from now on.</p>
    </ConfirmDialog>
  );
}
