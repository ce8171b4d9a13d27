import { useQuery } from '@tanstack/react-query';
import { CircleUser, RotateCcw, UserCog, UserX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Teammate } from '../../core/protocol/people.ts';
import { FIRST_OWNER } from '../../core/protocol/roles.ts';
import { reveal } from '../../core/protocol/text.ts';
import { useMay } from '../api/permissions.ts';
import { meQuery } from '../api/queries.ts';
import { Badge } from '../ui/badge.tsx';
import { Menu } from '../ui/menu.tsx';
import { Ago } from '../ui/time.tsx';
import type { OneTime } from './one-time.tsx';
import { RemoveDialog, ResetDialog, RoleDialog } from './person-dialogs.tsx';
import { ROLE_WORDS } from './roles.ts';
import { Row } from './rows.tsx';

const ACTIONS = [
  { label: 'Change role…', Icon: UserCog, Dialog: RoleDialog },
  { label: 'Reset access…', Icon: RotateCcw, Dialog: ResetDialog },
  { label: 'Remove…', Icon: UserX, Dialog: RemoveDialog, destructive: true },
];

export function PersonRow({ person, onLink }: { person: Teammate; onLink(link: OneTime): void }): ReactNode {
  const { id, name, role, lastSeenAt } = person;
  const isMe = useQuery(meQuery).data?.id === id;
  const mayChange = useMay('admin') && id !== FIRST_OWNER && !isMe;
  const [chosen, choose] = useState<(typeof ACTIONS)[number]>();
  return (
    <Row
      Icon={CircleUser}
      title={name}
      badges={isMe && <Badge tone="accent">You</Badge>}
      detail={
        <>
          {ROLE_WORDS[role].label}
          {id === FIRST_OWNER && ' · installed Sluice'}
          {lastSeenAt !== null && (
            <>
              {' '}
              · seen <Ago at={lastSeenAt} />
            </>
          )}
        </>
      }
    >
      {mayChange && (
        <Menu
          label={`Actions for ${reveal(name)}`}
          items={ACTIONS.map((action) => ({ ...action, choose: () => choose(action) }))}
        />
      )}
      {chosen && <chosen.Dialog person={person} onLink={onLink} onClose={() => choose(undefined)} />}
    </Row>
  );
}
