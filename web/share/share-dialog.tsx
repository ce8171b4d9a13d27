import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { previewPath } from '../../core/protocol/preview.ts';
import type { NewShare, Scope, Share } from '../../core/protocol/shares.ts';
import { refresh } from '../api/cache.ts';
import { post } from '../api/http.ts';
import { taskPath } from '../api/queries.ts';
import { Button } from '../ui/button.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { Checkbox } from '../ui/checkbox.tsx';
import { Sheet } from '../ui/dialog.tsx';
import { Loading } from '../ui/loading.tsx';
import { Select } from '../ui/select.tsx';
import { Sentence } from '../ui/text.tsx';
import { LinkList } from './link-list.tsx';
import { sharedTaskQuery, sharesPath, sharesQuery } from './queries.ts';
import { SharedView } from './shared-view.tsx';

const HOUR = 3600;
const DAY = 24 * HOUR;
const LIFETIMES = Object.entries({
  '1 hour': HOUR,
  '1 day': DAY,
  '7 days': 7 * DAY,
  '30 days': 30 * DAY,
  '90 days': 90 * DAY,
}).map(([label, seconds]) => ({ label, value: String(seconds) }));

export function ShareDialog({ taskId, onClose }: { taskId: string; onClose(): void }): ReactNode {
  const [scope, setScope] = useState<Scope>({ diff: false, transcript: false });
  const [seconds, setSeconds] = useState(7 * DAY);
  const create = useMutation({
    mutationFn: () => post<Share>(sharesPath(taskId), { ...scope, seconds } satisfies NewShare),
    onSuccess: () => refresh(sharesQuery(taskId).queryKey),
  });
  const part = (name: keyof Scope, label: string, hint: string) => (
    <Checkbox
      label={label}
      hint={hint}
      checked={scope[name]}
      onChange={(event) => setScope({ ...scope, [name]: event.target.checked })}
    />
  );

  return (
    <Sheet title="Share this task" className="w-6xl" onClose={onClose}>
      <div className="grid lg:h-[calc(80dvh-3.5rem)] lg:grid-cols-[22rem_minmax(0,1fr)]">
        <div className="min-w-0 space-y-4 p-5 lg:overflow-y-auto">
          <p className="text-sm text-muted">
            Anyone with the link can watch the request, the steps and the checks, with no account. Local paths
            and addresses are taken out.
          </p>
          <div>
            {part('diff', 'Include the diff', 'The changed code, and the warnings about it')}
            {part(
              'transcript',
              'Include the transcript',
              'All that agents and checks print, which can quote code. Left out once a task has had attachments',
            )}
          </div>
          <div className="grid grid-cols-[1fr_auto] items-end gap-2">
            <Select
              label="Expires in"
              options={LIFETIMES}
              value={String(seconds)}
              onChange={(value) => setSeconds(Number(value))}
            />
            <Button look="primary" className="h-9" busy={create.isPending} onClick={() => create.mutate()}>
              Create link
            </Button>
          </div>
          {create.data?.url.startsWith('http:') && (
            <div className="text-sm text-muted">
              <Sentence text="This link works only on this machine. See `sluice deploy`." />
            </div>
          )}
          <ErrorCallout error={create.error} />
          <LinkList taskId={taskId} />
        </div>
        <section
          aria-label="Preview"
          className="flex min-h-0 min-w-0 flex-col gap-2 bg-subtle p-3 max-lg:border-t lg:border-l"
        >
          <h3 className="px-1 text-sm font-semibold">What they will see</h3>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
          <div tabIndex={0} className="isolate grow overflow-y-auto rounded-lg border bg-page">
            <Preview path={previewPath(taskPath(taskId), scope)} />
          </div>
        </section>
      </div>
    </Sheet>
  );
}

function Preview({ path }: { path: string }): ReactNode {
  const { data, error, refetch } = useQuery(sharedTaskQuery(path));
  if (data) return <SharedView key={path} path={path} task={data} />;
  return error ? <ErrorCallout error={error} retry={refetch} /> : <Loading what="the preview" />;
}
