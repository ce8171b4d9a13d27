import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Tally } from '../../core/protocol/api.ts';
import { reveal } from '../../core/protocol/text.ts';
import { Callout } from '../ui/callout.tsx';
import { Sentence } from '../ui/text.tsx';
import { useInboxGroups } from './inbox-context.tsx';

/** The tasks that an action on many left as they were, and why. */
export function RefusedTasks({ title, refused }: { title: string; refused: Tally['refused'] }): ReactNode {
  const known = Object.values(useInboxGroups()).flat();
  return (
    <Callout tone="warn" title={title}>
      <ul className="space-y-2 text-sm">
        {refused.map(({ id, failure }) => (
          <li key={id}>
            <Link to="/tasks/$id" params={{ id }} className="font-medium text-accent underline">
              {reveal(known.find((task) => task.id === id)?.title ?? id)}
            </Link>
            <Sentence text={`${failure.message} ${failure.next}`} />
            {failure.detail && <p className="text-muted">{reveal(failure.detail)}</p>}
          </li>
        ))}
      </ul>
    </Callout>
  );
}
