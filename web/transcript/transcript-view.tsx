import { ArrowDown } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useMemo, useState } from 'react';
import type { StepView } from '../../core/protocol/api.ts';
import { reveal } from '../../core/protocol/text.ts';
import type { Chunk } from '../../core/protocol/transcript.ts';
import { Button } from '../ui/button.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { Loading, Spinner } from '../ui/loading.tsx';
import { StepIcon } from '../ui/status.tsx';
import { firstId, lastId } from './excerpt.ts';
import { RowList } from './row-list.tsx';
import { type Row, rowIndexOf, rowsOf } from './rows.ts';
import { SearchBox } from './search-box.tsx';
import type { Target } from './use-marks.ts';
import { type Search, useSearch } from './use-search.ts';
import { useTranscript } from './use-transcript.ts';

interface Props {
  /** Where the API has the task: by its id, or by a share link. */
  path: string;
  steps: StepView[];
}

export function TranscriptView({ path, steps }: Props): ReactNode {
  const [following, setFollowing] = useState(true);
  const [topWork, setTopWork] = useState<string>();
  const { excerpt, caughtUp, load } = useTranscript(path, following);
  const rows = useMemo(
    () => (caughtUp ? rowsOf(excerpt.chunks, steps) : []),
    [caughtUp, excerpt.chunks, steps],
  );
  const has = { earlier: firstId(excerpt) > 1, later: lastId(excerpt) < excerpt.newest };

  const search = useSearch(path);
  const match = search.found?.matches[search.index];
  const visit = match && `${search.steps} ${search.query}`;
  const goToMatch = useEffectEvent(() => {
    if (!match) return;
    setFollowing(false);
    if (match.chunk < firstId(excerpt) || match.chunk > lastId(excerpt)) load.mutate(match.chunk);
  });
  useEffect(() => void (visit && goToMatch()), [visit]);

  function goToLatest(): void {
    if (has.later) load.mutate('latest', { onSuccess: () => setFollowing(true) });
    else setFollowing(true);
  }

  const heading = (work: string | undefined) => <StepHeading step={steps.find(({ id }) => id === work)} />;
  return (
    <div className="space-y-3">
      <ErrorCallout error={load.error} retry={() => load.variables && load.mutate(load.variables)} />
      <ErrorCallout error={search.error} retry={() => search.step(1)} />
      <div className="card relative">
        {!caughtUp && <Loading what="the transcript" />}
        {caughtUp && rows.length === 0 && (
          <p className="py-12 text-center text-muted">Nothing has been printed.</p>
        )}
        {rows.length > 0 && (
          <>
            <div className="flex min-h-11 flex-wrap items-center gap-x-3 gap-y-1.5 border-b bg-subtle py-1.5 pr-2 pl-4 max-sm:pr-4">
              <div className="flex min-w-0 flex-1 items-center gap-2">
                {heading(topWork)}
                {load.isPending && <Spinner className="animate-late text-muted" />}
              </div>
              <SearchBox search={search} />
            </div>
            <RowList
              rows={rows}
              following={following}
              mayLoadEarlier={has.earlier && !load.isPending && !load.isError}
              query={search.query}
              target={visit ? targetOf(search, visit, rows, excerpt.chunks) : undefined}
              heading={heading}
              onFollow={(wanted) => setFollowing(wanted && !has.later)}
              onApproach={(side) => has[side] && !load.isPending && load.mutate(side)}
              onTop={setTopWork}
            />
          </>
        )}
        {(!following || has.later) && (
          <Button className="absolute right-5 bottom-3" onClick={goToLatest}>
            <ArrowDown /> Latest
          </Button>
        )}
      </div>
    </div>
  );
}

function targetOf({ found, index }: Search, visit: string, rows: Row[], chunks: Chunk[]): Target | undefined {
  const rowOf = (at: number): number => {
    const match = found?.matches[at];
    return match ? rowIndexOf(match, rows, chunks) : -1;
  };
  const row = rowOf(index);
  if (row < 0) return undefined;
  let nth = 0;
  while (rowOf(index - nth - 1) === row) nth++;
  return { visit, row, nth };
}

function StepHeading({ step }: { step: StepView | undefined }): ReactNode {
  return (
    <h2 className="flex min-w-0 items-center gap-2 text-sm font-semibold">
      {step && <StepIcon step={step} />}
      <span className="truncate">{reveal(step?.title ?? 'Other output')}</span>
      {step?.superseded && <span className="font-normal text-muted">superseded</span>}
    </h2>
  );
}
