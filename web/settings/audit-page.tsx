import { useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { getRouteApi } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { AuditEntry } from '../../core/protocol/people.ts';
import { reveal } from '../../core/protocol/text.ts';
import { Button } from '../ui/button.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { Loading } from '../ui/loading.tsx';
import { Empty, Section } from '../ui/page.tsx';
import { Select } from '../ui/select.tsx';
import { day } from '../ui/time.tsx';
import { SettingsFrame } from './frame.tsx';
import { auditQuery, peopleQuery } from './queries.ts';

const route = getRouteApi('/signed-in/settings/audit');

export function AuditPage(): ReactNode {
  const { person = '' } = route.useSearch();
  const navigate = route.useNavigate();
  const { data: people = [] } = useQuery(peopleQuery);
  const log = useInfiniteQuery(auditQuery(person));
  const entries = log.data?.pages.flatMap((page) => page.entries);
  const options = [
    { value: '', label: 'Everyone' },
    ...people.map(({ id, name }) => ({ value: id, label: name })),
  ];

  return (
    <SettingsFrame title="Audit log">
      <div className="flex flex-wrap items-end justify-between gap-3">
        <div className="w-56 max-sm:w-full">
          <Select
            label="Person"
            options={options}
            value={person}
            onChange={(id) => navigate({ to: '/settings/audit', search: { person: id || undefined } })}
          />
        </div>
        <p className="text-sm text-muted">Entries are kept for 400 days.</p>
      </div>
      {log.isPending && <Loading what="the audit log" />}
      {entries?.length === 0 && <Empty>Nothing has been recorded yet.</Empty>}
      {[...Map.groupBy(entries ?? [], ({ at }) => day(at))].map(([date, ofDay]) => (
        <Section key={date} title={date}>
          <ul className="card divide-y">
            {ofDay.map((entry) => (
              <Entry key={entry.id} entry={entry} />
            ))}
          </ul>
        </Section>
      ))}
      <ErrorCallout error={log.error} retry={log.refetch} />
      {log.hasNextPage && (
        <Button busy={log.isFetchingNextPage} onClick={() => log.fetchNextPage()}>
          Show older entries
        </Button>
      )}
    </SettingsFrame>
  );
}

function Entry({ entry: { at, personName, text, via, address } }: { entry: AuditEntry }): ReactNode {
  const date = new Date(at);
  return (
    <li className="flex items-baseline gap-3 px-4 py-2">
      <div className="min-w-0 grow">
        <p>
          <span className="font-medium">{reveal(personName)}</span> {reveal(text)}
        </p>
        <p className="text-sm text-muted">{reveal([via, address].filter(Boolean).join(' · '))}</p>
      </div>
      <time dateTime={date.toISOString()} className="text-sm whitespace-nowrap text-muted tabular-nums">
        {date.toLocaleTimeString(undefined, { timeStyle: 'short' })}
      </time>
    </li>
  );
}
