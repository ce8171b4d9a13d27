import { useQuery } from '@tanstack/react-query';
import { useSearch } from '@tanstack/react-router';
import { type ReactNode, useDeferredValue, useMemo } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import { plural } from '../../core/protocol/text.ts';
import { useMayOn } from '../api/permissions.ts';
import { diffQuery, meQuery } from '../api/queries.ts';
import { DiffView } from '../diff/diff-view.tsx';
import { RunnerError } from '../diff/runner-error.tsx';
import type { Abilities } from '../diff/setting.ts';
import { FindingsTask } from '../findings/finding-card.tsx';
import { Findings } from '../findings/findings.tsx';
import { GateBar } from '../form/gate-bar.tsx';
import { Plan } from '../plan/plan.tsx';
import { Callout } from '../ui/callout.tsx';
import { Loading } from '../ui/loading.tsx';
import { Empty } from '../ui/page.tsx';
import { Evidence } from './evidence.tsx';
import { RoundPicker } from './round-picker.tsx';
import { chosenRounds } from './rounds.ts';
import { useDiff } from './use-diff.ts';
import { useReportSeen } from './use-gate.ts';

const NOT_YOURS_TO_APPROVE = 'This repository wants the approval of someone who did not ask for it.';

interface Props {
  task: Task;
  treeChanged: boolean;
  treeSlot: Element | null;
}

export function Review({ task, treeChanged, treeSlot }: Props): ReactNode {
  const { id, form, change, tree } = task;
  const { from, to, older, newer } = chosenRounds(task, useSearch({ from: '/signed-in/tasks/$id' }));
  const { shown, isLoading, error, retry, fileUrl } = useDiff(task, older, newer);
  // Deferred, so that a large diff is drawn in slices. Only the diff that was asked for is ever on the page.
  const drawn = useDeferredValue<typeof shown | null>(shown, null) === shown ? shown : undefined;

  const mayApprove = useMayOn(task, 'approve');
  const me = useQuery(meQuery).data;
  const lookedAt = form?.gate && !older && !newer && task.seen[me?.id ?? '']?.find((each) => each !== tree);
  const earlier = useQuery({ ...diffQuery(task, lookedAt || ''), enabled: Boolean(lookedAt) });
  const showsGatesTree = drawn !== undefined && !newer && form?.gate?.tree === tree;
  useReportSeen(id, showsGatesTree ? tree : null);

  // A comment's line is counted in the gate's tree, or in the base.
  const takesComments = mayApprove && !newer && form?.fields.some(({ type }) => type === 'comments');
  const commenting = useMemo(
    (): Abilities['commenting'] =>
      takesComments ? { taskId: id, sides: from ? ['new'] : ['old', 'new'] } : undefined,
    [takesComments, id, from],
  );
  const unseen = newer
    ? 'This is an earlier round. Go to the latest to approve.'
    : 'You can approve once the diff has loaded.';
  const isOwn = task.barredApprovers.includes(me?.id ?? '');
  const obstacle = isOwn ? NOT_YOURS_TO_APPROVE : showsGatesTree ? null : unseen;

  return (
    <FindingsTask value={task}>
      {(change || task.checked) && <Evidence task={task} />}
      {task.checked && <Plan task={task} />}
      {task.review && <Findings review={task.review} />}
      {!change && <Empty>Nothing has been changed.</Empty>}
      {task.rounds.length > 1 && <RoundPicker task={task} from={from} to={to} />}
      {isLoading && <Loading what="the diff" />}
      <RunnerError what="The diff between two rounds" error={error} retry={retry} />
      {drawn && drawn.hiddenCount > 0 && (
        <Callout
          tone="muted"
          title={`This leaves out ${plural(drawn.hiddenCount, 'changed file')} that the runner hides.`}
        />
      )}
      {drawn && (
        <DiffView
          key={`${older?.tree} ${newer?.tree ?? tree}`}
          text={drawn.text}
          change={drawn.change}
          insights={newer ? undefined : task.insights}
          findings={newer ? undefined : task.review?.findings}
          earlier={lookedAt ? earlier.data : undefined}
          taskId={id}
          treeSlot={treeSlot}
          fileUrl={fileUrl}
          commenting={commenting}
        />
      )}
      {form?.gate && mayApprove && (
        <GateBar key={form.id} taskId={id} form={form} obstacle={obstacle} treeChanged={treeChanged} />
      )}
    </FindingsTask>
  );
}
