import { Info } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import { plural, reveal } from '../../core/protocol/text.ts';
import { useHasLoaded } from '../api/use-has-loaded.ts';
import { onDemand } from '../ui/on-demand.tsx';
import { Section } from '../ui/page.tsx';
import { PlainText, Sentence } from '../ui/text.tsx';
import { Ago } from '../ui/time.tsx';
import { AgentRuns } from './agent-runs.tsx';
import { Steps } from './steps.tsx';

const TaskAttachments = onDemand(
  async () => (await import('../attachments/task-attachments.tsx')).TaskAttachments,
);

const REQUEST_PREVIEW_CHARS = 280;

type Asked = Pick<Task, 'request' | 'title'>;

/** What the request says that the title does not. */
function beyondTitle({ request, title }: Asked): string {
  const [firstLine, ...rest] = request.trim().split('\n');
  return (firstLine?.trim() === title ? rest.join('\n') : request).trim();
}

export function Sidebar({ task }: { task: Task }): ReactNode {
  const hasLoaded = useHasLoaded();
  return (
    <aside aria-label="About the task" className="min-w-0 space-y-6 text-sm lg:pt-2">
      {task.notices.length > 0 && (
        <Section title="Notices">
          {task.notices.map(({ code, message }) => (
            <div key={code + message} className="flex gap-2">
              <Info className="mt-0.5 text-accent" />
              <Sentence text={message} />
            </div>
          ))}
        </Section>
      )}
      <Request task={task} />
      <Steps task={task} />
      {task.approval && (
        <Section title="Approval">
          <p className="text-muted">
            {task.approval.by === null ? 'Sluice, by itself,' : reveal(task.approval.by)} approved tree{' '}
            <code className="inline-code">{task.approval.tree.slice(0, 7)}</code>{' '}
            <Ago at={task.approval.at} />.
          </p>
        </Section>
      )}
      <AgentRuns task={task} />
      {hasLoaded && <TaskAttachments task={task} />}
    </aside>
  );
}

export function Request({ task }: { task: Asked }): ReactNode {
  const text = beyondTitle(task);
  const [whole, setWhole] = useState(text.length <= REQUEST_PREVIEW_CHARS);
  if (!text) return null;
  return (
    <Section title="Request">
      <div className="text-muted">
        <PlainText text={whole ? text : `${text.slice(0, REQUEST_PREVIEW_CHARS)}…`} />
      </div>
      {!whole && (
        <button type="button" className="text-accent hover:underline" onClick={() => setWhole(true)}>
          Show all {plural(text.length, 'character')}
        </button>
      )}
    </Section>
  );
}
