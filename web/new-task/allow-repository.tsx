import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { LOCAL_RUNNER } from '../../core/protocol/constants.ts';
import { refresh } from '../api/cache.ts';
import { failedWith, post } from '../api/http.ts';
import { runnersQuery } from '../api/queries.ts';
import { Button } from '../ui/button.tsx';
import { Callout, ErrorCallout } from '../ui/callout.tsx';
import { Copyable } from '../ui/copyable.tsx';
import { shellWord } from '../ui/shell-word.ts';

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];
const TITLE = 'The runner may not work on this repository yet.';

interface Props {
  runner: string | undefined;
  repo: string;
  onAllowed(): void;
}

export function AllowRepository({ runner, repo, onAllowed }: Props): ReactNode {
  async function lookAgain(): Promise<void> {
    onAllowed();
    await Promise.all([refresh(['survey']), refresh(runnersQuery.queryKey)]);
  }
  const allow = useMutation({ mutationFn: () => post('/local/allow', { repo }), onSuccess: lookAgain });
  const refused = failedWith(allow.error, 'auth.forbidden') || failedWith(allow.error, 'route.not_found');

  if (refused || runner !== LOCAL_RUNNER || !LOOPBACK.includes(location.hostname)) {
    return (
      <Callout tone="accent" title={TITLE} action={<Button onClick={lookAgain}>Look again</Button>}>
        <p>Run this on the runner’s machine:</p>
        <Copyable text={`sluice allow ${shellWord(repo)}`} what="command" />
      </Callout>
    );
  }
  if (allow.error) return <ErrorCallout error={allow.error} retry={allow.mutate} />;
  const action = (
    <Button busy={allow.isPending} onClick={() => allow.mutate()}>
      Allow this repository
    </Button>
  );
  return (
    <Callout tone="accent" title={TITLE} action={action}>
      <p>Agents will get a copy of it, in a sandbox.</p>
    </Callout>
  );
}
