import { useQuery } from '@tanstack/react-query';
import { Mail, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { reveal } from '../../core/protocol/text.ts';
import { refresh } from '../api/cache.ts';
import { remove } from '../api/http.ts';
import { useMay } from '../api/permissions.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { Section } from '../ui/page.tsx';
import { day } from '../ui/time.tsx';
import { SettingsFrame } from './frame.tsx';
import { type OneTime, OneTimeSheet } from './one-time.tsx';
import { InviteDialog } from './person-dialogs.tsx';
import { PersonRow } from './person-row.tsx';
import { invitationsQuery, peopleQuery } from './queries.ts';
import { ROLE_WORDS } from './roles.ts';
import { Footer, RevocableRow, Rows } from './rows.tsx';

export function PeoplePage(): ReactNode {
  const people = useQuery(peopleQuery);
  const isAdmin = useMay('admin');
  const [link, setLink] = useState<OneTime>();
  return (
    <SettingsFrame title="People">
      <Rows
        query={people}
        what="people"
        footer={!isAdmin && <Footer hint="Only an owner can invite people or change their roles." />}
      >
        {(all) => all.map((person) => <PersonRow key={person.id} person={person} onLink={setLink} />)}
      </Rows>
      {isAdmin && people.data && (
        <Section title="Invitations">
          <Invitations onLink={setLink} />
        </Section>
      )}
      {link && <OneTimeSheet {...link} onClose={() => setLink(undefined)} />}
    </SettingsFrame>
  );
}

function Invitations({ onLink }: { onLink(link: OneTime): void }): ReactNode {
  const invitations = useQuery(invitationsQuery);
  const [inviting, setInviting] = useState(false);
  const footer = (
    <Footer hint="An invitation is a link that lets one person join, within 7 days.">
      <Button look="primary" onClick={() => setInviting(true)}>
        <Plus /> Invite someone
      </Button>
    </Footer>
  );
  return (
    <>
      <Rows query={invitations} what="invitations" footer={footer}>
        {(all) =>
          all.map(({ id, name, role, by, expiresAt }) => (
            <RevocableRow
              key={id}
              Icon={Mail}
              title={name}
              badges={<Badge>{ROLE_WORDS[role].label}</Badge>}
              detail={`Invited by ${reveal(by)} · expires ${day(expiresAt)}`}
              label="Withdraw"
              confirmation="Void the link"
              revoke={() => remove(`/api/invitations/${id}`).then(() => refresh(invitationsQuery.queryKey))}
            />
          ))
        }
      </Rows>
      {inviting && <InviteDialog onLink={onLink} onClose={() => setInviting(false)} />}
    </>
  );
}
