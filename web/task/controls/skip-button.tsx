import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTaskAction } from '../../api/actions.ts';
import { useMayOn } from '../../api/permissions.ts';
import { taskQuery } from '../../api/queries.ts';
import { ErrorCallout } from '../../ui/callout.tsx';

export function SkipButton({ taskId, step }: { taskId: string; step: string }): ReactNode {
  const skip = useTaskAction(taskId, 'skip');
  if (!useMayOn(useQuery(taskQuery(taskId)).data, 'run')) return null;
  return (
    <>
      <button
        type="button"
        className="block text-xs/6 font-medium text-accent hover:underline disabled:opacity-50 pointer-coarse:text-sm/11"
        disabled={skip.isPending}
        onClick={() => skip.mutate({ step })}
      >
        Skip this step
      </button>
      <ErrorCallout error={skip.error} />
    </>
  );
}
