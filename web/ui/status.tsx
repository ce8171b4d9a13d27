import {
  CircleCheck,
  CircleDashed,
  CircleDot,
  CirclePause,
  CircleSlash,
  CircleX,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { StepView, TaskStatus, TaskSummary } from '../../core/protocol/api.ts';
import { Badge } from './badge.tsx';
import { Spinner } from './loading.tsx';
import { INK, type Tone } from './tone.ts';

type Status = TaskStatus | StepView['status'];

const STATUSES: Record<Status, { label: string; tone: Tone; Icon: LucideIcon | typeof Spinner }> = {
  queued: { label: 'Queued', tone: 'muted', Icon: CircleDashed },
  running: { label: 'Running', tone: 'accent', Icon: Spinner },
  waiting: { label: 'Waiting', tone: 'warn', Icon: CircleDot },
  paused: { label: 'Paused', tone: 'warn', Icon: CirclePause },
  done: { label: 'Done', tone: 'good', Icon: CircleCheck },
  failed: { label: 'Failed', tone: 'bad', Icon: CircleX },
  cancelled: { label: 'Cancelled', tone: 'muted', Icon: CircleSlash },
  stopped: { label: 'Stopped', tone: 'muted', Icon: CircleSlash },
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

export function StatusBadge({ task }: { task: TaskSummary }): ReactNode {
  const { label, tone } = STATUSES[task.status];
  return <Badge tone={tone}>{task.waitingFor ? NEEDS[task.waitingFor] : label}</Badge>;
}
