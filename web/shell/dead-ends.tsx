import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import { failureOf } from '../../core/protocol/errors.ts';
import { reveal } from '../../core/protocol/text.ts';
import { useOffline } from '../api/connection.ts';
import { UNREACHABLE } from '../api/http.ts';
import { Button, buttonStyle } from '../ui/button.tsx';
import { Splash } from '../ui/page.tsx';
import { Sentence } from '../ui/text.tsx';

export function NotFound({ title = 'There is nothing here' }: { title?: string }): ReactNode {
  return (
    <Splash title={title}>
      <p className="text-muted">Check the address, or start from the inbox.</p>
      <InboxLink />
    </Splash>
  );
}

export function NotAllowed({ what }: { what: string }): ReactNode {
  return (
    <Splash title={`Your role cannot ${what}`}>
      <p className="text-muted">An owner can give you another.</p>
      <InboxLink />
    </Splash>
  );
}

export function Deleted({ task: { branch } }: { task: Task }): ReactNode {
  return (
    <Splash title="This task was deleted">
      {branch && (
        <p className="text-muted">
          Its branch <code className="inline-code">{reveal(branch)}</code> stays.
        </p>
      )}
      <InboxLink />
    </Splash>
  );
}

function InboxLink(): ReactNode {
  return (
    <Link to="/" className={buttonStyle('plain')}>
      Go to the inbox
    </Link>
  );
}

export function Crashed({ error }: { error: unknown }): ReactNode {
  // Offline, the error is most likely a page's script that could not be fetched.
  const { message, next } = useOffline() ? UNREACHABLE : failureOf(error);
  return (
    <Splash title="This page could not load">
      <div className="text-muted">
        <p>{reveal(message)}</p>
        <Sentence text={next} />
      </div>
      <Button onClick={() => location.reload()}>Try again</Button>
    </Splash>
  );
}
