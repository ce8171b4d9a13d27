import { Check } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { useOffline } from '../api/connection.ts';
import { Button } from '../ui/button.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { Key, SUBMIT_KEYS, useShortcuts } from '../ui/keys.tsx';
import { Fields } from './fields.tsx';
import { type OpenForm, useAnswering } from './use-answering.ts';

const THUMB = 'max-sm:h-12 max-sm:flex-1';

interface Props {
  taskId: string;
  form: OpenForm;
  /** The diff of the gate's own tree is on the page. */
  diffShown: boolean;
  /** An earlier gate on this page was about another tree. */
  treeChanged: boolean;
}

function hintFor({ diffShown, treeChanged }: Props, offline: boolean): string | null {
  if (offline) return 'Sluice cannot be reached. Nothing is sent or queued.';
  if (!diffShown) return 'You can approve once the diff has loaded.';
  return treeChanged ? 'This is not the change you saw. Look again.' : null;
}

/** A gate's form, with its `decision` as two buttons within reach of the thumb. */
export function GateBar(props: Props): ReactNode {
  const { taskId, form, diffShown } = props;
  const { answers, edit, send, canSend, sending, error, formProps } = useAnswering(taskId, form);
  const offline = useOffline();
  const element = useRef<HTMLFormElement>(null);
  const approveButton = useRef<HTMLButtonElement>(null);
  const rejecting = answers.decision === 'reject';
  const hint = hintFor(props, offline);

  // `a` only moves the focus, so that one stray key cannot approve.
  useShortcuts({ a: () => approveButton.current?.focus(), r: () => edit({ decision: 'reject' }) });
  useEffect(() => {
    if (rejecting) element.current?.querySelector('textarea')?.focus();
  }, [rejecting]);

  return (
    <form
      ref={element}
      className="fixed inset-x-0 bottom-0 z-20 max-h-[85dvh] overflow-y-auto border-t bg-surface shadow-[0_-4px_16px_#0000000a]"
      {...formProps}
    >
      <div className="mx-auto max-w-7xl space-y-3 px-4 py-3 sm:px-6">
        <ErrorCallout error={error} />
        <Fields
          fields={form.fields.filter((field) => field.id !== 'decision')}
          answers={answers}
          edit={edit}
        />
        <div className="flex flex-wrap items-center justify-end gap-2">
          <p
            role="status"
            className={`grow text-sm max-sm:basis-full ${hint ? 'font-medium text-warn' : 'text-muted max-sm:sr-only'}`}
          >
            {hint ??
              (rejecting
                ? 'The agent tries again, and the checks run again.'
                : 'Approving commits exactly this change to the task’s branch.')}
          </p>
          {/* Without keys React would reuse the buttons, and the focus would pass from Send to Approve. */}
          {rejecting ? (
            <>
              <Button key="back" className={THUMB} onClick={() => edit({ decision: '' })}>
                Back
              </Button>
              <Button
                key="send"
                type="submit"
                look="primary"
                className={THUMB}
                busy={sending}
                disabled={!canSend}
              >
                Send to the agent <Key>{SUBMIT_KEYS}</Key>
              </Button>
            </>
          ) : (
            <>
              <Button
                key="reject"
                aria-keyshortcuts="r"
                className={THUMB}
                disabled={sending}
                onClick={() => edit({ decision: 'reject' })}
              >
                Request changes <Key>R</Key>
              </Button>
              <Button
                key="approve"
                ref={approveButton}
                look="primary"
                className={THUMB}
                busy={sending}
                disabled={offline || !diffShown}
                onClick={() => send({ decision: 'approve' })}
              >
                {!sending && <Check />} Approve <Key>A ↵</Key>
              </Button>
            </>
          )}
        </div>
      </div>
    </form>
  );
}
