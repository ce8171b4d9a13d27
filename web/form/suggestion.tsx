import { Lightbulb } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Advice, Suggestion } from '../../core/protocol/suggestion.ts';
import type { DraftAction, Marks } from '../../core/protocol/suggestion-draft.ts';
import { describeSources } from '../../core/protocol/suggestion-words.ts';
import { plural, reveal } from '../../core/protocol/text.ts';
import { useTaskAction } from '../api/actions.ts';
import { useOffline } from '../api/connection.ts';
import { Button } from '../ui/button.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { Spinner } from '../ui/loading.tsx';

interface Props {
  taskId: string;
  formId: string;
  suggestion: Suggestion;
  mark: Marks[string] | undefined;
  act(action: DraftAction): void;
}

/** One question's suggestion, in any of its states. Nothing here sends an answer. */
export function SuggestionCard({ taskId, formId, suggestion, mark, act }: Props): ReactNode {
  const { field, state, note, advice, canRetry } = suggestion;
  const retry = useTaskAction(taskId, 'suggest');
  const offline = useOffline();
  const isUsed = advice !== null && mark?.used?.id === advice.id;
  const isDeclined = advice !== null && mark?.declined === advice.id;
  const isShown = advice !== null && !isDeclined;
  const isUseStale = mark?.used !== undefined && !isUsed;
  // One button changes its words, so that the focus stays where it is.
  const [action, words]: [DraftAction, string] = isUsed ? ['undo', 'Undo'] : ['use', 'Use'];

  return (
    <fieldset
      aria-label="Suggestion"
      className={`min-w-0 space-y-1 text-sm ${isShown ? 'rounded-md border bg-subtle px-3 py-2' : ''}`}
    >
      {isUseStale && (
        <div className="flex items-center justify-between gap-1 text-warn">
          <p role="status">Your answer began from a suggestion that is out of date.</p>
          <Button look="quiet" onClick={() => act('undo')}>
            Undo
          </Button>
        </div>
      )}
      <div className="flex items-center gap-1">
        <p role="status" className="flex min-w-0 grow gap-2 text-xs/5 text-muted">
          {state === 'loading' ? <Spinner className="mt-0.5" /> : <Lightbulb className="mt-0.5" />}
          {isDeclined ? 'You declined the suggestion.' : isUsed ? 'In your draft, to edit or send' : note}
        </p>
        {isShown && (
          <Button disabled={offline && !isUsed} onClick={() => act(action)}>
            {words}
          </Button>
        )}
        {advice && !isUsed && (
          <Button look="quiet" onClick={() => act(isDeclined ? 'restore' : 'decline')}>
            {isDeclined ? 'Restore' : 'Decline'}
          </Button>
        )}
        {canRetry && (!advice || isDeclined) && (
          <Button
            look="quiet"
            busy={retry.isPending}
            disabled={offline}
            onClick={() => retry.mutate({ form: formId, field })}
          >
            Retry
          </Button>
        )}
      </div>
      {isShown && <Advised advice={advice} />}
      <ErrorCallout error={retry.error} />
    </fieldset>
  );
}

function Advised({ advice }: { advice: Advice }): ReactNode {
  return (
    <div className="space-y-1 wrap-anywhere">
      <p className="font-medium whitespace-pre-wrap">{reveal([advice.answer].flat().join(', '))}</p>
      <p className="whitespace-pre-wrap text-muted">{reveal(advice.reason)}</p>
      <details className="text-xs/5 text-muted">
        <summary className="w-fit cursor-pointer">
          Made from {plural(advice.sources.length, 'source')}
        </summary>
        {reveal(describeSources(advice))}
      </details>
    </div>
  );
}
