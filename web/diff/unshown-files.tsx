import type { ReactNode } from 'react';
import type { Change } from '../../core/protocol/evidence.ts';
import { plural, reveal } from '../../core/protocol/text.ts';
import { Fold } from '../ui/fold.tsx';
import { LineCounts } from './file-view.tsx';
import type { FileDiff } from './parse.ts';

/** Marks the end of a cut diff, and names the files that lie past it. */
export function UnshownFiles({ change, shown }: { change: Change; shown: FileDiff[] }): ReactNode {
  const paths = new Set(shown.map((file) => file.path));
  const count = change.fileCount - paths.size;
  if (count <= 0) return <p className="card px-4 py-2.5 text-sm text-warn">The diff is cut here.</p>;

  const named = change.files.filter((file) => !paths.has(file.path));
  return (
    <Fold
      className="card text-sm"
      summary={`The diff is cut here, before ${plural(count, 'more file')}`}
      summaryClassName="px-3 py-2.5 text-warn"
    >
      <ul className="space-y-1 border-t px-4 py-3">
        {named.map(({ path, lines }) => (
          <li key={path} className="flex justify-between gap-3">
            <code className="text-xs/5">{reveal(path)}</code>
            {lines && <LineCounts {...lines} />}
          </li>
        ))}
        {count > named.length && <li className="text-muted">{count - named.length} more are not listed.</li>}
      </ul>
    </Fold>
  );
}
