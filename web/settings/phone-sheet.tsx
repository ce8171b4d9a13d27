import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { failedWith, post } from '../api/http.ts';
import { tokensQuery } from '../api/queries.ts';
import { Callout, ErrorCallout } from '../ui/callout.tsx';
import { Copyable } from '../ui/copyable.tsx';
import { Sheet } from '../ui/dialog.tsx';
import { Loading } from '../ui/loading.tsx';
import { OnlyThisMachine } from './one-time.tsx';
import { QrCode } from './qr-code.tsx';

const WATCH_EVERY_MS = 2000;

export function PhoneSheet({ onClose }: { onClose(): void }): ReactNode {
  return (
    <Sheet title="Sign in a phone" onClose={onClose}>
      <div className="space-y-3 p-5">
        <PhoneLink />
      </div>
    </Sheet>
  );
}

function PhoneLink(): ReactNode {
  // Each opening makes one link, which is forgotten with the sheet.
  const link = useQuery({
    queryKey: ['phone-link'],
    queryFn: () => post<{ url: string }>('/api/links', { phone: true }),
    staleTime: 'static',
    gcTime: 0,
  });
  const { data: tokens = [] } = useQuery({ ...tokensQuery, refetchInterval: WATCH_EVERY_MS });
  const [known] = useState(tokens.map(({ id }) => id));
  const arrived = tokens.find(({ id, kind }) => kind === 'browser' && !known.includes(id));

  if (arrived)
    return (
      <Callout tone="good" title={`${arrived.label} is signed in.`}>
        <p>If that is not your phone, revoke it in the list.</p>
      </Callout>
    );
  if (link.isPending) return <Loading what="the code" />;
  if (failedWith(link.error, 'phone.unreachable')) return <OnlyThisMachine />;
  if (!link.data) return <ErrorCallout error={link.error} retry={link.refetch} />;
  return (
    <>
      <QrCode text={link.data.url} label="QR code of the sign-in link" />
      <p className="text-center text-balance text-muted">
        Point the phone’s camera at it. It signs one browser in as you, within 15 minutes.
      </p>
      <Copyable text={link.data.url} what="link" />
    </>
  );
}
