import { useMutation } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import type { Pairing } from '../../core/protocol/api.ts';
import { reveal } from '../../core/protocol/text.ts';
import { get, post } from '../api/http.ts';
import { useTabTitle } from '../shell/tab-title.ts';
import { Button, buttonStyle } from '../ui/button.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { Labelled } from '../ui/labelled.tsx';
import { Splash } from '../ui/page.tsx';
import { Sentence } from '../ui/text.tsx';
import { PairCommand } from './pair-command.tsx';

function pathOf(code: string): string {
  return `/api/pairings/${encodeURIComponent(code)}`;
}

/** The code is typed and never read from the address, so that a stranger's link cannot fill it in. */
export function PairPage(): ReactNode {
  useTabTitle('Pair a runner');
  const [code, setCode] = useState('');
  const find = useMutation({ mutationFn: () => get<Pairing>(pathOf(code)) });
  if (find.data) return <Confirmation pairing={find.data} onBack={find.reset} />;

  return (
    <Splash title="Pair a runner">
      <p className="text-balance text-muted">Run this on the machine, and type the code that it prints.</p>
      <PairCommand />
      <form
        className="mt-2 w-full space-y-4 text-left"
        onSubmit={(event) => {
          event.preventDefault();
          find.mutate();
        }}
      >
        <div className="mx-auto w-64 space-y-3">
          <Labelled label="Code">
            {(id) => (
              <input
                id={id}
                // biome-ignore lint/a11y/noAutofocus: this page exists to have this field typed in.
                autoFocus
                required
                pattern="[A-Za-z0-9 \-]+"
                className="input text-center font-mono text-lg! tracking-widest uppercase"
                placeholder="XXXX-XXXX"
                autoCapitalize="characters"
                autoComplete="off"
                spellCheck={false}
                value={code}
                onChange={(event) => setCode(event.target.value)}
              />
            )}
          </Labelled>
          <Button type="submit" look="primary" className="w-full" busy={find.isPending}>
            Continue
          </Button>
        </div>
        <ErrorCallout error={find.error} />
      </form>
    </Splash>
  );
}

function Confirmation({ pairing, onBack }: { pairing: Pairing; onBack(): void }): ReactNode {
  const name = reveal(pairing.name);
  const confirm = useMutation({ mutationFn: () => post(`${pathOf(pairing.code)}/confirm`) });
  if (confirm.isSuccess) {
    return (
      <Splash title={`${name} is paired`}>
        <div className="leading-relaxed text-balance text-muted">
          <Sentence text="On that machine, allow a repository with `sluice allow DIR`, then run `sluice runner start` or `sluice runner install`." />
        </div>
        <Link to="/runners" className={buttonStyle('primary')}>
          See the runners
        </Link>
      </Splash>
    );
  }
  return (
    <Splash title={`Pair ${name}?`}>
      <p className="text-balance text-muted">
        It will be given your tasks, and Sluice will trust its checks. Go on only if a machine of yours shows{' '}
        <code className="inline-code whitespace-nowrap text-ink">{pairing.code}</code> now.
      </p>
      <div className="flex gap-2">
        <Button onClick={onBack}>Back</Button>
        <Button look="primary" busy={confirm.isPending} onClick={() => confirm.mutate()}>
          Pair this machine
        </Button>
      </div>
      <div className="w-full text-left">
        <ErrorCallout error={confirm.error} />
      </div>
    </Splash>
  );
}
