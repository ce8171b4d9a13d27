import type { ReactNode } from 'react';
import { useTaskAction } from '../../api/actions.ts';
import { useMay } from '../../api/permissions.ts';
import { ErrorCallout } from '../../ui/callout.tsx';

export function SkipButton({ taskId, step }: { taskId: string; step: string }): ReactNode {
  const skip = useTaskAction(taskId, 'skip');
  if (!useMay('run')) return null;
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
