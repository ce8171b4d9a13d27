import { type ReactNode, useState } from 'react';
import type { Teammate } from '../../core/protocol/people.ts';
import { ROLES, type Role } from '../../core/protocol/roles.ts';
import { reveal } from '../../core/protocol/text.ts';
import { refresh } from '../api/cache.ts';
import { post, remove } from '../api/http.ts';
import { Checkbox } from '../ui/checkbox.tsx';
import { ConfirmDialog } from '../ui/confirm-dialog.tsx';
import { TextField } from '../ui/text-field.tsx';
import type { OneTime } from './one-time.tsx';
import { invitationsQuery, peopleQuery } from './queries.ts';
import { ROLE_WORDS } from './roles.ts';

interface Props {
  person: Teammate;
  onLink(link: OneTime): void;
  onClose(): void;
}

const reload = () => Promise.all([refresh(peopleQuery.queryKey), refresh(invitationsQuery.queryKey)]);

function RolePicker({ value, onChange }: { value: Role; onChange(role: Role): void }): ReactNode {
  return (
    <fieldset aria-label="Role">
      {ROLES.map((role) => (
        <Checkbox
          key={role}
          type="radio"
          name="role"
          {...ROLE_WORDS[role]}
          checked={role === value}
          onChange={() => onChange(role)}
        />
      ))}
    </fieldset>
  );
}

export function InviteDialog({ onLink, onClose }: Omit<Props, 'person'>): ReactNode {
  const [name, setName] = useState('');
  const [role, setRole] = useState<Role>('member');
  async function invite(): Promise<void> {
    const { url } = await post<{ url: string }>('/api/invitations', { name, role });
    await reload();
    onLink({
      title: `Invitation for ${reveal(name)}`,
      what: 'link',
      secret: url,
      advice: 'Send it to them yourself. Whoever opens it first joins.',
    });
  }
  return (
    <ConfirmDialog title="Invite someone" confirmation="Make the link" onConfirm={invite} onClose={onClose}>
      <TextField
        label="Name"
        required
        maxLength={100}
        autoCapitalize="words"
        value={name}
        onChange={setName}
      />
      <RolePicker value={role} onChange={setRole} />
      <p className="text-sm text-muted">
        They can start tasks only on runners that are shared with them, or their own.
      </p>
    </ConfirmDialog>
  );
}

export function RoleDialog({ person, onClose }: Props): ReactNode {
  const [role, setRole] = useState(person.role);
  return (
    <ConfirmDialog
      title={`Change the role of ${reveal(person.name)}`}
      confirmation="Save"
      onConfirm={() => post(`/api/people/${person.id}/role`, { role }).then(reload)}
      onClose={onClose}
    >
      <RolePicker value={role} onChange={setRole} />
    </ConfirmDialog>
  );
}

export function ResetDialog({ person, onLink, onClose }: Props): ReactNode {
  const name = reveal(person.name);
  async function reset(): Promise<void> {
    const { url } = await post<{ url: string }>(`/api/people/${person.id}/reset`);
    await reload();
    onLink({
      title: `Sign-in link for ${name}`,
      what: 'link',
      secret: url,
      advice: 'It signs them in once, within a day.',
    });
  }
  return (
    <ConfirmDialog
      title={`Reset the access of ${name}?`}
      confirmation="Reset"
      destructive
      onConfirm={reset}
      onClose={onClose}
    >
      <p className="text-muted">
        For someone who has lost their devices. All their devices, tokens, passkeys and runners are revoked,
        and you get a link that lets them back in.
      </p>
    </ConfirmDialog>
  );
}

export function RemoveDialog({ person, onClose }: Props): ReactNode {
  return (
    <ConfirmDialog
      title={`Remove ${reveal(person.name)}?`}
      confirmation="Remove"
      destructive
      onConfirm={() => remove(`/api/people/${person.id}`).then(reload)}
      onClose={onClose}
    >
      <p className="text-muted">
        They are signed out everywhere at once. Their tokens, passkeys, runners and share links stop working.
        Their tasks and approvals stay.
      </p>
    </ConfirmDialog>
  );
}
