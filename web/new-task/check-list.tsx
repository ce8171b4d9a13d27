import type { ReactNode } from 'react';
import type { Survey } from '../../core/protocol/queries.ts';
import { reveal } from '../../core/protocol/text.ts';
import { Badge } from '../ui/badge.tsx';

export function CheckList({ checks }: Pick<Survey, 'checks'>): ReactNode {
  return (
    <ul className="divide-y rounded-md border text-sm">
      {checks.map(({ name, command, failing }) => (
        <li key={name} className="flex items-center gap-3 px-3 py-2">
          <span className="max-w-1/2 shrink-0 font-medium">{reveal(name)}</span>
          <code className="min-w-0 grow truncate text-xs text-muted">{reveal(command)}</code>
          {failing && <Badge tone="warn">Already failing</Badge>}
        </li>
      ))}
    </ul>
  );
}
