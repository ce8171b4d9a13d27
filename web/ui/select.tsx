import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { reveal } from '../../core/protocol/text.ts';
import { Labelled } from './labelled.tsx';

interface Props {
  label: string;
  options: { value: string; label: string; disabled?: boolean }[];
  value: string | undefined;
  onChange(value: string): void;
}

export function Select({ label, options, value, onChange }: Props): ReactNode {
  return (
    <Labelled label={label}>
      {(id) => (
        <div className="relative">
          <select
            id={id}
            className="input appearance-none truncate pr-8 disabled:text-muted"
            disabled={options.length === 0}
            value={value}
            onChange={(event) => onChange(event.target.value)}
          >
            {options.length === 0 && <option>None</option>}
            {options.map((option) => (
              <option key={option.value} value={option.value} disabled={option.disabled}>
                {reveal(option.label)}
              </option>
            ))}
          </select>
          <ChevronDown className="pointer-events-none absolute inset-y-0 right-2.5 my-auto text-muted" />
        </div>
      )}
    </Labelled>
  );
}
