import { useNavigate } from '@tanstack/react-router';
import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import { Picker } from '../ui/select.tsx';
import type { RoundSearch } from './rounds.ts';

export function RoundPicker({ task: { rounds }, from, to }: { task: Task } & RoundSearch): ReactNode {
  const navigate = useNavigate({ from: '/tasks/$id' });
  const options = rounds.map(({ title }, index) => ({
    value: String(index + 1),
    label: `Round ${index + 1}: ${title}`,
  }));
  const choose = (side: keyof RoundSearch) => (value: string) =>
    navigate({
      // The latest goes without a number, so that the page moves on with the task.
      search: (search: object) => ({ ...search, [side]: Number(value) % rounds.length || undefined }),
      replace: true,
      resetScroll: false,
    });
  return (
    <div className="flex items-center gap-2 text-sm text-muted">
      <span className="shrink-0 max-sm:hidden">Compare</span>
      <Picker
        label="Compare from"
        options={[{ value: '0', label: 'The base' }, ...options.slice(0, (to ?? rounds.length) - 1)]}
        value={String(from ?? 0)}
        onChange={choose('from')}
      />
      <ArrowRight />
      <Picker
        label="Compare to"
        options={options}
        value={String(to ?? rounds.length)}
        onChange={choose('to')}
      />
    </div>
  );
}
