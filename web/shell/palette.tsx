import { useQuery } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { Command } from 'cmdk';
import { Search } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { hasWords, MAX_SEARCH_CHARS } from '../../core/protocol/task-filter.ts';
import { reveal } from '../../core/protocol/text.ts';
import { useMay } from '../api/permissions.ts';
import { useTasks } from '../inbox/inbox-context.tsx';
import { applyTemplate, templatesQuery } from '../new-task/templates.ts';
import { ErrorCallout } from '../ui/callout.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Key } from '../ui/keys.tsx';
import { repoName } from '../ui/repo-name.ts';
import { StatusIcon } from '../ui/status.tsx';
import { useSettled } from '../ui/use-settled.ts';
import type { OverlayProps } from './global-commands.tsx';

const MAX_TASKS = 6;
const GROUP =
  'p-1.5 *:[[cmdk-group-heading]]:px-2.5 *:[[cmdk-group-heading]]:py-1 *:[[cmdk-group-heading]]:text-xs *:[[cmdk-group-heading]]:text-muted';
const ITEM =
  'flex h-9 cursor-pointer items-center gap-2.5 rounded-md px-2.5 aria-selected:bg-accent-soft pointer-coarse:h-11';

interface Props extends OverlayProps {
  typed: string;
  setTyped(words: string): void;
}

export function Palette({ commands, onClose, typed, setTyped }: Props): ReactNode {
  const navigate = useNavigate();
  const input = useRef<HTMLInputElement>(null);
  // The dialog would focus the first thing that can be, which is the wrapper around the input.
  useLayoutEffect(() => input.current?.focus(), []);
  const q = useSettled(typed.trim());
  const { list, groups: found } = useTasks({ q: q || undefined }, { q: typed });
  const tasks = Object.values(found).flat().slice(0, MAX_TASKS);
  const templates = useQuery({ ...templatesQuery, enabled: useMay('run') }).data ?? [];

  const starts = templates.map((template) => ({
    label: `Start from ${reveal(template.name)}`,
    key: undefined,
    run() {
      applyTemplate(template);
      return navigate({ to: '/new' });
    },
  }));
  const groups = [...commands, ['Templates', starts] as const]
    .map(([title, all]) => ({
      title,
      matching: all.filter(({ label }) => hasWords(label.toLowerCase(), typed)),
    }))
    .filter(({ matching }) => matching.length > 0);
  // Closing hands the focus back, so it comes before a command that moves it.
  const choose = (run: () => unknown) => () => {
    input.current?.closest('dialog')?.close();
    run();
  };
  const isSearching = q !== typed.trim() || list.isFetching;

  return (
    <Dialog aria-label="Find a task or a command" className="w-xl" onClose={onClose}>
      <Command label="Find a task or a command" shouldFilter={false} vimBindings={false} loop>
        <div className="flex items-center gap-2.5 border-b px-4">
          <Search className="text-muted" />
          <Command.Input
            ref={input}
            placeholder="Find a task or a command…"
            maxLength={MAX_SEARCH_CHARS}
            className="h-12 w-0 grow outline-none placeholder:text-muted pointer-coarse:text-[16px]"
            value={typed}
            onValueChange={setTyped}
          />
        </div>
        <Command.List className="max-h-[min(26rem,60dvh)] scroll-py-1.5 overflow-y-auto">
          {groups.map(({ title, matching }) => (
            <Command.Group key={title} heading={title} className={GROUP}>
              {matching.map(({ label, key, run }) => (
                <Command.Item key={label} value={title + label} className={ITEM} onSelect={choose(run)}>
                  <span className="grow truncate">{label}</span>
                  {key && <Key>{key.toUpperCase()}</Key>}
                </Command.Item>
              ))}
            </Command.Group>
          ))}
          {tasks.length > 0 && (
            <Command.Group heading="Tasks" className={GROUP}>
              {tasks.map(({ id, status, title, repo }) => (
                <Command.Item
                  key={id}
                  value={id}
                  className={ITEM}
                  onSelect={choose(() => navigate({ to: '/tasks/$id', params: { id } }))}
                >
                  <StatusIcon status={status} />
                  <span className="grow truncate">{reveal(title)}</span>
                  <span className="max-w-1/3 shrink-0 truncate text-sm text-muted">{repoName(repo)}</span>
                </Command.Item>
              ))}
              {q && (
                <Command.Item
                  className={`${ITEM} text-muted`}
                  onSelect={choose(() => navigate({ to: '/', search: { q } }))}
                >
                  Show all that match
                </Command.Item>
              )}
            </Command.Group>
          )}
        </Command.List>
        <div className="p-3 empty:hidden">
          <ErrorCallout error={list.error} retry={list.refetch} />
          {groups.length + tasks.length === 0 && !list.error && (
            <p role="status" className="py-4 text-center text-muted">
              {isSearching ? 'Searching…' : 'Nothing matches.'}
            </p>
          )}
        </div>
      </Command>
    </Dialog>
  );
}
