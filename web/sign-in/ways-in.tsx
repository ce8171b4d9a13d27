import { useMutation } from '@tanstack/react-query';
import { KeyRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isLoopback, takesPasskeys } from '../../core/protocol/site.ts';
import { cache } from '../api/cache.ts';
import { post } from '../api/http.ts';
import { Button, buttonStyle } from '../ui/button.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { Copyable } from '../ui/copyable.tsx';
import { Sentence } from '../ui/text.tsx';
import { TextField } from '../ui/text-field.tsx';
import { atLocalhost, signInWithPasskey } from './passkey.ts';

/** What is cached may be another person's, or a refusal. */
const startAfresh = () => cache.resetQueries();

export function WaysIn(): ReactNode {
  const [recovering, setRecovering] = useState(false);
  const passkey = useMutation({ mutationFn: signInWithPasskey, onSuccess: startAfresh });
  if (recovering) return <Recovery onBack={() => setRecovering(false)} />;
  return (
    <>
      {takesPasskeys(location) && (
        <Button look="primary" className="w-64" busy={passkey.isPending} onClick={() => passkey.mutate()}>
          {!passkey.isPending && <KeyRound />} Sign in with a passkey
        </Button>
      )}
      <div className="w-full text-left empty:hidden">
        <ErrorCallout error={passkey.error} />
      </div>
      <p className="text-balance text-muted">
        {isLoopback(location)
          ? 'For a link that signs you in, run this on the machine that runs Sluice.'
          : 'On a new device, scan the QR code under Settings where you are signed in, or run this there.'}
      </p>
      <Copyable text={isLoopback(location) ? 'sluice open' : 'sluice open --phone'} what="command" />
      <div className="flex flex-wrap justify-center">
        {isLoopback(location) && !takesPasskeys(location) && (
          <a href={atLocalhost(location.href).href} className={buttonStyle('quiet')}>
            Use a passkey at localhost
          </a>
        )}
        <Button look="quiet" onClick={() => setRecovering(true)}>
          Lost every device?
        </Button>
      </div>
    </>
  );
}

function Recovery({ onBack }: { onBack(): void }): ReactNode {
  const [token, setToken] = useState('');
  const signIn = useMutation({ mutationFn: () => post('/api/sign-in', { token }), onSuccess: startAfresh });
  return (
    <form
      className="w-full space-y-3 text-left"
      onSubmit={(event) => {
        event.preventDefault();
        signIn.mutate();
      }}
    >
      <TextField
        label="Recovery code"
        type="password"
        autoFocus
        required
        autoComplete="off"
        value={token}
        onChange={setToken}
      />
      <ErrorCallout error={signIn.error} />
      <div className="flex gap-2 *:flex-1">
        <Button onClick={onBack}>Back</Button>
        <Button type="submit" look="primary" busy={signIn.isPending}>
          Sign in
        </Button>
      </div>
      <div className="text-sm leading-relaxed text-muted">
        <Sentence
          text={`Without a code, ask an owner to reset your access. If you installed Sluice, run \`sluice deploy\` again, or \`sluice open\` where it runs.`}
        />
      </div>
    </form>
  );
}
