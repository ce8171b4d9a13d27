import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import { FormCard } from '../form/form-card.tsx';
import { buttonStyle } from '../ui/button.tsx';
import { Callout, FailureCallout } from '../ui/callout.tsx';
import { Delivery } from './delivery.tsx';
import { linkTo, type View } from './view-tabs.tsx';

/** What became of the task, or what it wants from the person. */
export function Standing({ task, view }: { task: Task; view: View }): ReactNode {
  const { failure, refusal, form, status } = task;
  const reviewLink = (
    <Link {...linkTo(task, 'review')} className={buttonStyle('primary')}>
      Review the change
    </Link>
  );
  return (
    <>
      {failure && (
        <FailureCallout
          failure={failure}
          tone={status === 'failed' ? 'bad' : status === 'cancelled' ? 'muted' : 'warn'}
        />
      )}
      {task.branch && <Delivery task={task} branch={task.branch} />}
      {refusal && <FailureCallout failure={refusal} tone="warn" />}
      {form && !form.gate && <FormCard key={form.id} taskId={task.id} form={form} />}
      {form?.gate && view !== 'review' && (
        <Callout tone="warn" title="The change waits for you." action={reviewLink} />
      )}
    </>
  );
}
