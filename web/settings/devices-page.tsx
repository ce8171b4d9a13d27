import { useQuery } from '@tanstack/react-query';
import { Plus, QrCode } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { tokensQuery } from '../api/queries.ts';
import { Button } from '../ui/button.tsx';
import { Section } from '../ui/page.tsx';
import { SettingsFrame } from './frame.tsx';
import { NewTokenDialog } from './new-token-dialog.tsx';
import { type OneTime, OneTimeSheet } from './one-time.tsx';
import { PhoneSheet } from './phone-sheet.tsx';
import { Footer, Rows } from './rows.tsx';
import { TokenRow } from './token-row.tsx';

export function DevicesPage(): ReactNode {
  const tokens = useQuery(tokensQuery);
  const [open, setOpen] = useState<'phone' | 'token'>();
  const [made, setMade] = useState<OneTime>();
  const close = () => setOpen(undefined);

  const addDevice = (
    <Footer
      hint={
        <>
          For a command line, run <code className="inline-code">sluice login {location.origin}</code>
        </>
      }
    >
      <Button onClick={() => setOpen('phone')}>
        <QrCode /> Sign in a phone
      </Button>
    </Footer>
  );
  const addToken = (
    <Footer hint="A token lets a script act as you, within the scopes that you pick.">
      <Button onClick={() => setOpen('token')}>
        <Plus /> New token
      </Button>
    </Footer>
  );
  return (
    <SettingsFrame title="Devices and tokens">
      <ul className="card">{addDevice}</ul>
      <Section title="Signed in">
        <Rows query={tokens} what="devices">
          {(all) =>
            all
              .filter(({ kind, scopes }) => !scopes && kind !== 'recovery')
              .map((token) => <TokenRow key={token.id} token={token} />)
          }
        </Rows>
      </Section>
      {tokens.data && (
        <Section title="API tokens">
          <Rows query={tokens} what="tokens" footer={addToken}>
            {(all) =>
              all.filter(({ scopes }) => scopes).map((token) => <TokenRow key={token.id} token={token} />)
            }
          </Rows>
        </Section>
      )}
      {open === 'phone' && <PhoneSheet onClose={close} />}
      {open === 'token' && <NewTokenDialog onMade={setMade} onClose={close} />}
      {made && !open && <OneTimeSheet {...made} onClose={() => setMade(undefined)} />}
    </SettingsFrame>
  );
}
