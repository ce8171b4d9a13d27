import { type UseQueryResult, useMutation } from '@tanstack/react-query';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { reveal } from '../../core/protocol/text.ts';
import { ErrorCallout } from '../ui/callout.tsx';
import { Confirm } from '../ui/confirm.tsx';
import { Loading } from '../ui/loading.tsx';
import { Ago } from '../ui/time.tsx';

interface RowsProps<Data> {
  query: UseQueryResult<Data>;
  what: string;
  /** The last row, which says what these are for and offers a new one. */
  footer?: ReactNode;
  children(data: Data): ReactNode;
}

/** A card of rows, with its loading and error states. */
export function Rows<Data>({ query, what, footer, children }: RowsProps<Data>): ReactNode {
  if (query.isPending) return <Loading what={what} />;
  if (query.data === undefined) return <ErrorCallout error={query.error} retry={query.refetch} />;
  return (
    <ul className="card divide-y">
      {children(query.data)}
      {footer}
    </ul>
  );
}

export function Footer({ hint, children }: { hint: ReactNode; children?: ReactNode }): ReactNode {
  return (
    <li className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 bg-page px-4 py-2.5">
      <p className="grow basis-56 text-sm text-muted">{hint}</p>
      {children}
    </li>
  );
}

interface RowProps {
  Icon: LucideIcon;
  title: string;
  badges?: ReactNode;
  detail: ReactNode;
  error?: unknown;
  children?: ReactNode;
}

export function Row({ Icon, title, badges, detail, error, children }: RowProps): ReactNode {
  return (
    <li className="space-y-2 px-4 py-2.5">
      <div className="flex flex-wrap items-center justify-end gap-x-3 gap-y-2">
        <Icon className="text-muted" />
        <div className="min-w-0 grow basis-32">
          <p className="flex flex-wrap items-center gap-x-2 gap-y-0.5">
            <span className="truncate font-medium">{reveal(title)}</span>
            {badges}
          </p>
          <p className="text-sm text-muted">{detail}</p>
        </div>
        {children}
      </div>
      <ErrorCallout error={error} />
    </li>
  );
}

interface RevocableProps extends Omit<RowProps, 'error' | 'children'> {
  label: string;
  confirmation: string;
  revoke(): Promise<unknown>;
}

export function RevocableRow({ label, confirmation, revoke, ...row }: RevocableProps): ReactNode {
  const { mutate, isPending, error } = useMutation({ mutationFn: revoke });
  return (
    <Row {...row} error={error}>
      <Confirm label={label} confirmation={confirmation} busy={isPending} onConfirm={() => mutate()} />
    </Row>
  );
}

export function LastUsed({ at }: { at: number | null }): ReactNode {
  return at === null ? (
    'never used'
  ) : (
    <>
      used <Ago at={at} />
    </>
  );
}
