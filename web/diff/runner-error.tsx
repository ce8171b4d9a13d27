import type { ReactNode } from 'react';
import { failedWith } from '../api/http.ts';
import { Button } from '../ui/button.tsx';
import { Callout, ErrorCallout } from '../ui/callout.tsx';

interface Props {
  what: string;
  error: unknown;
  retry(): unknown;
}

/** Why something that only the runner has cannot be shown. */
export function RunnerError({ what, error, retry }: Props): ReactNode {
  if (!failedWith(error, 'runner.offline')) return <ErrorCallout error={error} retry={retry} />;
  return (
    <Callout
      tone="warn"
      title={`${what} comes from the runner, which is offline.`}
      action={<Button onClick={() => retry()}>Try again</Button>}
    />
  );
}
