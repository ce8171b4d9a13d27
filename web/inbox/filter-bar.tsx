import { useQuery } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { ListFilter, Search } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { MAX_SEARCH_CHARS } from '../../core/protocol/task-filter.ts';
import { runnersQuery } from '../api/queries.ts';
import { Button } from '../ui/button.tsx';
import { useCommands } from '../ui/commands.ts';
import { Key } from '../ui/keys.tsx';
import { repoName } from '../ui/repo-name.ts';
import { Picker } from '../ui/select.tsx';
import { useSettled } from '../ui/use-settled.ts';
import { useInboxGroups } from './inbox-context.tsx';
import { isFiltered, type ListSearch } from './search.ts';
import { focusRow } from './task-row.tsx';

const STATUSES = {
  'waiting,paused': 'Needs you',
  'queued,running': 'Active',
  done: 'Done',
  failed: 'Failed',
  cancelled: 'Cancelled',
};

/** Changes part of the list's address. */
export function useSetSearch(): (changes: ListSearch) => void {
  const navigate = useNavigate();
  return (changes) =>
    void navigate({ to: '.', search: (search: object) => ({ ...search, ...changes }), replace: true });
}

export function FilterBar({ search, children }: { search: ListSearch; children?: ReactNode }): ReactNode {
  const set = useSetSearch();
  const runners = useQuery(runnersQuery).data ?? [];
  const tasks = Object.values(useInboxGroups()).flat();
  const machines = runners.flatMap(({ machine }) => machine ?? []);
  const repos = [...machines.flatMap((machine) => machine.repositories), ...tasks.map((task) => task.repo)];
  const agents = [
    ...machines.flatMap((machine) => machine.agents),
    ...tasks.map(({ agent, scripted }) => ({ name: agent, scripted })),
  ];
  const [isUnfolded, setIsUnfolded] = useState(isFiltered({ ...search, q: undefined }));

  function picker(
    key: 'status' | 'repo' | 'agent' | 'runner',
    noun: string,
    labels: [string, string][],
  ): ReactNode {
    const value = search[key];
    const options = new Map(labels);
    if (value && !options.has(value)) options.set(value, key === 'repo' ? repoName(value) : value);
    if (options.size < 2 && !value) return null;
    return (
      <Picker
        label={`Filter by ${noun}`}
        options={[
          { value: '', label: `Any ${noun}` },
          ...Array.from(options, ([each, label]) => ({ value: each, label })),
        ]}
        value={value ?? ''}
        onChange={(chosen) => set({ [key]: chosen || undefined })}
      />
    );
  }
  // Two repositories of one name are told apart by their paths.
  const namesakes = Map.groupBy(new Set(repos), repoName);

  return (
    <search className="flex flex-wrap items-center gap-2">
      <SearchField q={search.q ?? ''} onSettle={(q) => set({ q: q || undefined })} />
      <Button
        aria-label="Filters"
        aria-expanded={isUnfolded}
        className="sm:hidden"
        onClick={() => setIsUnfolded(!isUnfolded)}
      >
        <ListFilter />
      </Button>
      <div
        className={`gap-2 max-sm:order-last max-sm:w-full max-sm:grid-cols-2 sm:contents ${isUnfolded ? 'grid' : 'hidden'}`}
      >
        {picker('status', 'status', Object.entries(STATUSES))}
        {picker(
          'repo',
          'repository',
          [...namesakes].flatMap(([name, paths]) =>
            paths.map((path): [string, string] => [path, paths.length > 1 ? path : name]),
          ),
        )}
        {picker(
          'agent',
          'agent',
          agents.filter(({ scripted }) => !scripted).map(({ name }) => [name, name]),
        )}
        {picker(
          'runner',
          'runner',
          runners.map(({ id, name }) => [id, name]),
        )}
        {isFiltered(search) && (
          <Button
            look="quiet"
            onClick={() =>
              set({ q: undefined, status: undefined, repo: undefined, agent: undefined, runner: undefined })
            }
          >
            Clear
          </Button>
        )}
      </div>
      <div className="ml-auto empty:hidden">{children}</div>
    </search>
  );
}

function SearchField({ q, onSettle }: { q: string; onSettle(q: string): void }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState(q);
  const settled = useSettled(typed);
  const tell = useEffectEvent((words: string) => words !== q && onSettle(words));
  useEffect(() => void tell(settled), [settled]);
  // The address also changes by other means. Its echo of what was typed must not undo later keys.
  const follow = useEffectEvent((words: string) => words !== settled && setTyped(words));
  useEffect(() => void follow(q), [q]);
  useCommands('List', [
    { label: 'Search the tasks', key: '/', run: () => input.current?.select() },
    { label: 'Next task', key: 'j', run: () => focusRow(1) },
    { label: 'Previous task', key: 'k', run: () => focusRow(-1) },
  ]);

  return (
    <label className="input flex w-0 items-center gap-2 text-muted outline-accent focus-within:outline-2 max-sm:grow sm:w-64 pointer-fine:min-h-8 pointer-fine:py-1 pointer-fine:text-sm">
      <Search />
      <input
        ref={input}
        aria-label="Search the tasks"
        placeholder="Search"
        enterKeyHint="search"
        autoCapitalize="none"
        maxLength={MAX_SEARCH_CHARS}
        className="w-0 grow text-ink outline-none placeholder:text-muted"
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        onKeyDown={({ key, currentTarget }) => {
          if (key === 'Escape') currentTarget.blur();
          if (key === 'ArrowDown') focusRow(1);
        }}
      />
      {!typed && <Key>/</Key>}
    </label>
  );
}
