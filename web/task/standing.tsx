import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import { useMayOn } from '../api/permissions.ts';
import { runnersQuery } from '../api/queries.ts';
import { FormCard } from '../form/form-card.tsx';
import { runnerName } from '../runners/readiness.ts';
import { buttonStyle } from '../ui/button.tsx';
import { Callout, FailureCallout } from '../ui/callout.tsx';
import { Delivery } from './delivery.tsx';
import { Holdup } from './holdup.tsx';
import { linkTo, type View } from './view-tabs.tsx';

/** What became of the task, or what it wants from the person. */
export function Standing({ task, view }: { task: Task; view: View }): ReactNode {
  const { failure, refusal, form, status, movingTo } = task;
  const { data: runners } = useQuery(runnersQuery);
  const mayAnswer = useMayOn(task, 'approve');
  const reviewLink = (
    <Link {...linkTo(task, 'review')} className={buttonStyle('primary')}>
      Review the change
    </Link>
  );
  return (
    <>
      {failure && !form && failure.code !== 'task.moved' && (
        <Holdup key={status} task={task} failure={failure} />
      )}
      {movingTo && runners && (
        <Callout tone="accent" title={`Moving to ${runnerName(runners, movingTo)}…`}>
          <p>A running step finishes first. The task goes on there by itself.</p>
        </Callout>
      )}
      {task.branch && <Delivery task={task} branch={task.branch} />}
      {refusal && <FailureCallout failure={refusal} tone="warn" />}
      {form && !mayAnswer && (
        <Callout tone="muted" title="This task waits for an answer, which you may not give." />
      )}
      {form && mayAnswer && !form.gate && (
        <FormCard key={form.id} taskId={task.id} form={form} suggestions={task.suggestions} />
      )}
      {form?.gate && mayAnswer && view !== 'review' && (
        <Callout tone="warn" title="The change waits for you." action={reviewLink} />
      )}
    </>
  );
}
