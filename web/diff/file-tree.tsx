import { useVirtualizer } from '@tanstack/react-virtual';
import { Check, ChevronRight, FileDiff as FileChanged, FileMinus, FilePlus } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { reveal } from '../../core/protocol/text.ts';
import { toggled } from '../ui/checkbox.tsx';
import { Sheet } from '../ui/dialog.tsx';
import { LineCounts } from './file-view.tsx';
import { currentFile, goToFile } from './navigate.ts';
import type { FileDiff } from './parse.ts';
import { treeRows } from './tree.ts';

const IS_TOUCH = matchMedia('(pointer: coarse)').matches;
const ROW_PX = IS_TOUCH ? 44 : 28;
const ICONS = { added: FilePlus, deleted: FileMinus, modified: FileChanged, renamed: FileChanged };

interface Props {
  files: FileDiff[];
  viewed: Set<FileDiff>;
  onChoose?: (index: number) => void;
}

function useCurrentFile(): number {
  const [current, setCurrent] = useState(currentFile);
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['scroll', 'focusin'])
      addEventListener(type, () => setCurrent(currentFile()), { signal: listening.signal, passive: true });
    return () => listening.abort();
  }, []);
  return current;
}

export function FileTree({ files, viewed, onChoose = goToFile }: Props): ReactNode {
  const [filter, setFilter] = useState('');
  const [folded, setFolded] = useState<string[]>([]);
  const rows = useMemo(() => {
    const entries = files.map(({ path }, index): [string, number] => [path, index]);
    const wanted = filter.trim().toLowerCase();
    return treeRows(
      entries.filter(([path]) => path.toLowerCase().includes(wanted)),
      wanted ? [] : folded,
    );
  }, [files, filter, folded]);
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PX,
    overscan: 8,
  });
  const current = useCurrentFile();

  return (
    <nav aria-label="File tree" className="space-y-2 text-sm">
      <input
        type="search"
        aria-label="Filter the files"
        placeholder="Filter the files…"
        className="input min-h-8 py-1"
        value={filter}
        onChange={(event) => setFilter(event.target.value)}
        onKeyDown={(event) => {
          const first = rows.find(({ index }) => index !== undefined)?.index;
          if (event.key !== 'Enter' || first === undefined) return;
          event.preventDefault();
          onChoose(first);
        }}
      />
      {rows.length === 0 && <p className="px-2 py-1 text-muted">No file matches.</p>}
      <div ref={scroller} className="max-h-[calc(80dvh-9rem)] overflow-y-auto">
        <div className="relative" style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index: at, start }) => {
            const { path, name, depth, index } = rows[at] as (typeof rows)[number];
            const file = files[index ?? -1];
            const isOpen = !folded.includes(path);
            const Icon = file ? ICONS[file.status] : ChevronRight;
            return (
              <button
                key={index ?? path}
                type="button"
                title={reveal(path)}
                aria-expanded={file ? undefined : isOpen}
                aria-current={index === current}
                className="absolute flex w-full items-center gap-1.5 rounded-md pr-2 text-left -outline-offset-2 hover:bg-ink/6 aria-[current=true]:bg-accent-soft"
                style={{ top: start, height: ROW_PX, paddingLeft: 6 + Math.min(depth, 8) * 12 }}
                onClick={() => (index === undefined ? setFolded(toggled(folded, path)) : onChoose(index))}
              >
                <Icon className={`text-muted ${!file && isOpen ? 'rotate-90' : ''}`} />
                <span className={`grow truncate ${!file || viewed.has(file) ? 'text-muted' : ''}`}>
                  {reveal(name)}
                </span>
                {file &&
                  (viewed.has(file) ? (
                    <Check role="img" aria-label="Viewed" className="text-good" />
                  ) : (
                    <LineCounts {...file} />
                  ))}
              </button>
            );
          })}
        </div>
      </div>
    </nav>
  );
}

/** For where the tree has no room beside the diff. */
export function FileTreeSheet({ onClose, ...props }: Props & { onClose(): void }): ReactNode {
  const body = useRef<HTMLDivElement>(null);
  // On a phone the keyboard would cover the tree.
  useEffect(() => (IS_TOUCH ? undefined : body.current?.querySelector('input')?.focus()), []);
  function choose(index: number): void {
    // Closing hands the focus back, so it comes first.
    body.current?.closest('dialog')?.close();
    goToFile(index);
  }
  return (
    <Sheet title="Files" onClose={onClose}>
      <div ref={body} className="p-3">
        <FileTree {...props} onChoose={choose} />
      </div>
    </Sheet>
  );
}
