import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import { diffQuery, meQuery } from '../api/queries.ts';
import { DiffView } from '../diff/diff-view.tsx';
import { FindingsTask } from '../findings/finding-card.tsx';
import { Findings } from '../findings/findings.tsx';
import { GateBar } from '../form/gate-bar.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { Loading } from '../ui/loading.tsx';
import { Evidence } from './evidence.tsx';
import { useReportSeen } from './use-gate.ts';

export function Review({ task, treeChanged }: { task: Task; treeChanged: boolean }): ReactNode {
  const { form, change } = task;
  const tree = form?.gate?.tree ?? task.tree;
  const diff = useQuery({ ...diffQuery(task, tree ?? ''), enabled: Boolean(tree && change) });
  const diffShown = change !== null && diff.data !== undefined;
  const me = useQuery(meQuery).data;
  const lookedAt = form?.gate && task.seen[me?.id ?? '']?.find((each) => each !== tree);
  const earlier = useQuery({ ...diffQuery(task, lookedAt || ''), enabled: Boolean(lookedAt) });
  useReportSeen(task.id, form?.gate && diffShown ? tree : null);

  return (
    <FindingsTask value={task}>
      {(change || task.checked) && <Evidence task={task} />}
      {task.review && <Findings review={task.review} />}
      {!change && <p className="card py-12 text-center text-muted">Nothing has been changed.</p>}
      {diff.isLoading && <Loading what="the diff" />}
      <ErrorCallout error={diff.error} retry={diff.refetch} />
      {diffShown && (
        <DiffView
          key={tree}
          text={diff.data}
          change={change}
          insights={task.insights}
          findings={task.review?.findings}
          earlier={lookedAt ? earlier.data : undefined}
        />
      )}
      {form?.gate && (
        <GateBar key={form.id} taskId={task.id} form={form} diffShown={diffShown} treeChanged={treeChanged} />
      )}
    </FindingsTask>
  );
}
