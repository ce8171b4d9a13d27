import { useMutation } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Pairing } from '../../core/protocol/api.ts';
import { reveal } from '../../core/protocol/text.ts';
import { get, post } from '../api/http.ts';
import { useTabTitle } from '../shell/tab-title.ts';
import { CodeForm } from '../sign-in/code-form.tsx';
import { Button, buttonStyle } from '../ui/button.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { Splash } from '../ui/page.tsx';
import { Sentence } from '../ui/text.tsx';
import { PairCommand } from './pair-command.tsx';

function pathOf(code: string): string {
  return `/api/pairings/${encodeURIComponent(code)}`;
}

export function PairPage(): ReactNode {
  useTabTitle('Pair a runner');
  const find = useMutation({ mutationFn: (code: string) => get<Pairing>(pathOf(code)) });
  if (find.data) return <Confirmation pairing={find.data} onBack={find.reset} />;

  return (
    <Splash title="Pair a runner">
      <p className="text-balance text-muted">Run this on the machine, and type the code that it prints.</p>
      <PairCommand />
      <CodeForm find={find} />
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
