import { useMutation } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Pairing } from '../../core/protocol/api.ts';
import { reveal } from '../../core/protocol/text.ts';
import { get, post } from '../api/http.ts';
import { useTabTitle } from '../shell/tab-title.ts';
import { Button, buttonStyle } from '../ui/button.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { Copyable } from '../ui/copyable.tsx';
import { Splash } from '../ui/page.tsx';
import { CodeForm } from './code-form.tsx';

function pathOf(code: string): string {
  return `/api/logins/${encodeURIComponent(code)}`;
}

export function LoginPage(): ReactNode {
  useTabTitle('Log in a command line');
  const find = useMutation({ mutationFn: (code: string) => get<Pairing>(pathOf(code)) });
  if (find.data) return <Confirmation pairing={find.data} onBack={find.reset} />;
  return (
    <Splash title="Log in a command line">
      <p className="text-balance text-muted">Run this on the machine, and type the code that it prints.</p>
      <Copyable text={`sluice login ${location.origin}`} what="command" />
      <CodeForm find={find} />
    </Splash>
  );
}

function Confirmation({ pairing, onBack }: { pairing: Pairing; onBack(): void }): ReactNode {
  const name = reveal(pairing.name);
  const confirm = useMutation({ mutationFn: () => post(`${pathOf(pairing.code)}/confirm`) });
  if (confirm.isSuccess)
    return (
      <Splash title={`${name} is logged in`}>
        <p className="text-muted">You can go back to the terminal.</p>
        <Link to="/settings/devices" className={buttonStyle('plain')}>
          See your devices
        </Link>
      </Splash>
    );
  return (
    <Splash title={`Log ${name} in as you?`}>
      <p className="text-balance text-muted">
        It will be able to do all that you can. Go on only if your own terminal shows{' '}
        <code className="inline-code whitespace-nowrap text-ink">{pairing.code}</code> now, and never for a
        code that someone sent you.
      </p>
      <div className="flex gap-2">
        <Button onClick={onBack}>Back</Button>
        <Button look="primary" busy={confirm.isPending} onClick={() => confirm.mutate()}>
          Log it in
        </Button>
      </div>
      <div className="w-full text-left">
        <ErrorCallout error={confirm.error} />
      </div>
    </Splash>
  );
}
