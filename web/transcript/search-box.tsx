import { ChevronDown, ChevronUp, Search as SearchIcon } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useRef } from 'react';
import { MAX_QUERY_CHARS } from '../../core/protocol/find.ts';
import { Button } from '../ui/button.tsx';
import { useCommands } from '../ui/commands.ts';
import { Key } from '../ui/keys.tsx';
import { Spinner } from '../ui/loading.tsx';
import type { Search } from './use-search.ts';

export function SearchBox({ search }: { search: Search }): ReactNode {
  const { typed, type, step, found } = search;
  const input = useRef<HTMLInputElement>(null);
  useCommands('Transcript', [
    { label: 'Search the transcript', key: '/', run: () => input.current?.select() },
  ]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Enter') step(event.shiftKey ? -1 : 1);
    if (event.key === 'Escape') {
      type('');
      input.current?.blur();
    }
  }

  const stepper = (label: string, by: 1 | -1, icon: ReactNode) => (
    <Button
      look="quiet"
      className="px-2!"
      aria-label={label}
      disabled={!found?.matches.length}
      onClick={() => step(by)}
    >
      {icon}
    </Button>
  );

  return (
    <search className="flex items-center max-sm:w-full">
      <label className="flex h-7 min-w-0 grow items-center gap-2 rounded-md border bg-surface px-2 text-sm text-muted outline-accent -outline-offset-1 focus-within:outline-2 sm:w-64 pointer-coarse:h-10">
        <SearchIcon />
        <input
          ref={input}
          aria-label="Search the transcript"
          aria-keyshortcuts="/"
          placeholder="Search"
          enterKeyHint="search"
          autoCapitalize="none"
          spellCheck={false}
          maxLength={MAX_QUERY_CHARS}
          className="w-0 grow text-ink outline-none placeholder:text-muted pointer-coarse:text-[16px]"
          value={typed}
          onChange={(event) => type(event.target.value)}
          onKeyDown={onKeyDown}
        />
        <span role="status" className="text-xs whitespace-nowrap tabular-nums">
          {typed && <Count search={search} />}
        </span>
        {!typed && <Key>/</Key>}
      </label>
      {typed && stepper('Previous match', -1, <ChevronUp />)}
      {typed && stepper('Next match', 1, <ChevronDown />)}
    </search>
  );
}

function Count({ search: { typed, query, found, error, index } }: { search: Search }): ReactNode {
  if (error) return null;
  if (!found || typed !== query) return <Spinner />;
  if (found.matches.length === 0) return 'No match';
  return `${index + 1} of ${found.more ? 'the first ' : ''}${found.matches.length}`;
}
