import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { refresh } from '../api/cache.ts';
import { post } from '../api/http.ts';
import { tokensQuery } from '../api/queries.ts';
import { Button } from '../ui/button.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { OneTimeSheet } from './one-time.tsx';
import { Footer, Rows } from './rows.tsx';
import { TokenRow } from './token-row.tsx';

export function RecoveryCode(): ReactNode {
  const tokens = useQuery({ ...tokensQuery, select: (all) => all.filter(({ kind }) => kind === 'recovery') });
  const make = useMutation({
    mutationFn: () => post<{ secret: string }>('/api/recovery-code'),
    onSuccess: () => refresh(tokensQuery.queryKey),
  });
  const footer = (
    <Footer hint="A recovery code signs you in once, if you lose every device.">
      <Button busy={make.isPending} onClick={() => make.mutate()}>
        {tokens.data?.length ? 'Replace the code' : 'Make a code'}
      </Button>
    </Footer>
  );
  return (
    <>
      <Rows query={tokens} what="the recovery code" footer={footer}>
        {(codes) => codes.map((code) => <TokenRow key={code.id} token={code} />)}
      </Rows>
      <ErrorCallout error={make.error} />
      {make.data && (
        <OneTimeSheet
          title="Your recovery code"
          what="code"
          secret={make.data.secret}
          advice="Keep it away from your devices, on paper or in a password manager."
          onClose={make.reset}
        />
      )}
    </>
  );
}
