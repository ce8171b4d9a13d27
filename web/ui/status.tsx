import {
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CirclePause,
  CircleSlash,
  CircleX,
  History,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { StepView, TaskStatus, TaskSummary } from '../../core/protocol/api.ts';
import { Badge } from './badge.tsx';
import { Spinner } from './loading.tsx';
import { INK, type Tone } from './tone.ts';

type Status = TaskStatus | StepView['status'] | 'setback' | 'superseded';

const STATUSES: Record<Status, { label: string; tone: Tone; Icon: LucideIcon | typeof Spinner }> = {
  queued: { label: 'Queued', tone: 'muted', Icon: CircleDashed },
  running: { label: 'Running', tone: 'accent', Icon: Spinner },
  waiting: { label: 'Waiting', tone: 'warn', Icon: CircleDot },
  paused: { label: 'Paused', tone: 'warn', Icon: CirclePause },
  done: { label: 'Done', tone: 'good', Icon: CircleCheck },
  failed: { label: 'Failed', tone: 'bad', Icon: CircleX },
  cancelled: { label: 'Cancelled', tone: 'muted', Icon: CircleSlash },
  stopped: { label: 'Stopped', tone: 'muted', Icon: CircleSlash },
  setback: { label: 'Setback', tone: 'warn', Icon: CircleAlert },
  superseded: { label: 'Superseded', tone: 'muted', Icon: History },
};

const NEEDS = { approval: 'Needs approval', form: 'Needs an answer', escalation: 'Needs a decision' };

export function StatusIcon({ status }: { status: Status }): ReactNode {
  const { label, tone, Icon } = STATUSES[status];
  return (
    <span role="img" aria-label={label} className="flex h-5 items-center">
      <Icon className={INK[tone]} />
    </span>
  );
}

export function StepIcon({ step: { status, setback, superseded } }: { step: StepView }): ReactNode {
  if (superseded) return <StatusIcon status="superseded" />;
  return <StatusIcon status={setback && status === 'done' ? 'setback' : status} />;
}

export function StatusBadge({ task }: { task: Pick<TaskSummary, 'status' | 'waitingFor'> }): ReactNode {
  const { label, tone } = STATUSES[task.status];
  return <Badge tone={tone}>{task.waitingFor ? NEEDS[task.waitingFor] : label}</Badge>;
}
