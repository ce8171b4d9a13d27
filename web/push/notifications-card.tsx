import { useMutation, useQuery } from '@tanstack/react-query';
import { Bell, BellOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Topic } from '../../core/protocol/push.ts';
import { refresh } from '../api/cache.ts';
import { post } from '../api/http.ts';
import { useMay } from '../api/permissions.ts';
import { Button } from '../ui/button.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { Checkbox, toggled } from '../ui/checkbox.tsx';
import { Loading } from '../ui/loading.tsx';
import { chooseTopics, pushQuery, turnOff, turnOn } from './this-device.ts';

const TOPICS: Record<Topic, string> = {
  waiting: 'A task of mine needs me',
  review: 'Someone else’s task waits for an approval that I can give',
  failed: 'A task of mine fails',
  done: 'A task of mine finishes',
};

export function NotificationsCard(): ReactNode {
  if ('PushManager' in window) return <Choices />;
  return (
    <div className="card">
      <Standing isOn={false} title="This browser cannot get notifications">
        On an iPhone or iPad, choose Share, then Add to Home Screen, and open Sluice from there.
      </Standing>
    </div>
  );
}

function Choices(): ReactNode {
  const { data, error, refetch } = useQuery(pushQuery);
  const onSettled = () => refresh(pushQuery.queryKey);
  const flip = useMutation({ mutationFn: (key?: string) => (key ? turnOn(key) : turnOff()), onSettled });
  const choose = useMutation({ mutationFn: chooseTopics, onSettled, scope: { id: 'topics' } });
  const trial = useMutation({ mutationFn: () => post('/api/push/test'), onSettled });
  const mayApprove = useMay('approve');
  if (!data)
    return error ? <ErrorCallout error={error} retry={refetch} /> : <Loading what="the notifications" />;

  const topics = data.topics && (choose.isPending ? choose.variables : data.topics);
  const offered = (Object.keys(TOPICS) as Topic[]).filter((topic) => mayApprove || topic !== 'review');
  const switcher = (
    <Button
      look={topics ? 'plain' : 'primary'}
      busy={flip.isPending}
      onClick={() => flip.mutate(topics ? undefined : data.publicKey, { onSuccess: trial.reset })}
    >
      Turn {topics ? 'off' : 'on'}
    </Button>
  );
  return (
    <>
      <div className="card divide-y">
        <Standing
          isOn={topics !== null}
          title={topics ? 'On for this device' : 'Off for this device'}
          action={switcher}
        >
          {topics
            ? 'None is sent while you have Sluice in sight.'
            : 'Hear when a task needs you, fails or finishes.'}
        </Standing>
        {topics && (
          <fieldset aria-label="Tell me when" className="px-4 py-2">
            {offered.map((topic) => (
              <Checkbox
                key={topic}
                label={TOPICS[topic]}
                checked={topics.includes(topic)}
                onChange={() => choose.mutate(toggled(topics, topic))}
              />
            ))}
          </fieldset>
        )}
        {topics && (
          <div className="flex items-center gap-3 px-4 py-3">
            <Button busy={trial.isPending} onClick={() => trial.mutate()}>
              Send a test
            </Button>
            <span role="status" className="text-sm text-muted">
              {trial.isSuccess && 'It is on its way.'}
            </span>
          </div>
        )}
      </div>
      <ErrorCallout error={flip.error ?? choose.error ?? trial.error} />
    </>
  );
}

interface StandingProps {
  isOn: boolean;
  title: string;
  action?: ReactNode;
  children: ReactNode;
}

function Standing({ isOn, title, action, children }: StandingProps): ReactNode {
  return (
    <div className="flex items-center gap-3 px-4 py-3">
      {isOn ? <Bell className="text-good" /> : <BellOff className="text-muted" />}
      <div className="min-w-0 grow">
        <p className="font-medium">{title}</p>
        <p className="text-sm text-muted">{children}</p>
      </div>
      {action}
    </div>
  );
}
