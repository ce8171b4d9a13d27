import { useQuery } from '@tanstack/react-query';
import { type ReactNode, use, useMemo, useState } from 'react';
import { getText } from '../api/http.ts';
import { Loading } from '../ui/loading.tsx';
import { Block } from './block.tsx';
import { type Range, withContext } from './context.ts';
import { editsWithin } from './edits.ts';
import { useTokens } from './highlight/use-tokens.ts';
import type { FileNotes } from './notes.ts';
import type { FileDiff } from './parse.ts';
import { splitRows, unifiedRows } from './rows.ts';
import { RunnerError } from './runner-error.tsx';
import { DiffSetting } from './setting.ts';
import { WhenNear } from './when-near.tsx';

export const ROW_PX = 20;
const ROWS_IN_A_BLOCK = 40;

interface Props {
  file: FileDiff;
  notes: FileNotes;
  /** The diff was not cut in this file. */
  isWhole: boolean;
}

export function Lines({ file, notes, isWhole }: Props): ReactNode {
  const { fileUrl, isSplit } = use(DiffSetting);
  const [ranges, setRanges] = useState<Range[]>([]);
  const whole = useQuery({
    queryKey: ['file', fileUrl?.(file.path, 'new')],
    queryFn: ({ queryKey: [, url = ''] }) => getText(url),
    enabled: ranges.length > 0,
    staleTime: Number.POSITIVE_INFINITY,
  });
  const lines = useMemo(
    () => withContext(file, isWhole, ranges, whole.data),
    [file, isWhole, ranges, whole.data],
  );
  const hasTwoSides = isSplit && file.status !== 'added' && file.status !== 'deleted';
  const rows = useMemo(() => (hasTwoSides ? splitRows : unifiedRows)(lines), [hasTwoSides, lines]);
  const shared = {
    path: file.path,
    notes,
    edits: useMemo(() => editsWithin(file.lines), [file]),
    tokens: useTokens(file.path, lines),
    // Line endings are noise where they agree. Where they differ, they may be the whole change.
    markCrlf: lines.some((line) => line.kind !== 'hunk' && line.ending === 'lf'),
    onAsk: fileUrl && ((range: Range) => setRanges([...ranges, range])),
  };
  const highest = lines.reduce((max, line) => Math.max(max, line.oldNumber ?? 0, line.newNumber ?? 0), 10);
  const starts = Array.from(
    { length: Math.ceil(rows.length / ROWS_IN_A_BLOCK) },
    (_, at) => at * ROWS_IN_A_BLOCK,
  );

  return (
    <>
      <code className="block text-xs/5" style={{ ['--digits' as string]: String(highest).length }}>
        {starts.map((start) => {
          const some = rows.slice(start, start + ROWS_IN_A_BLOCK);
          return (
            <WhenNear key={start} estimate={some.length * ROW_PX}>
              <Block rows={some} {...shared} />
            </WhenNear>
          );
        })}
      </code>
      {/* Sticky, so that it is seen from whichever gap was asked for. */}
      <div className="sticky bottom-28 m-2 empty:hidden">
        {whole.isLoading && <Loading what="the file" />}
        <RunnerError what="More context" error={whole.error} retry={whole.refetch} />
      </div>
    </>
  );
}
