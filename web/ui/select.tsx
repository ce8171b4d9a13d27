import { ChevronDown } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { reveal } from '../../core/protocol/text.ts';
import { Labelled } from './labelled.tsx';

interface Props {
  label: string;
  options: { value: string; label: string; disabled?: boolean }[];
  value: string | undefined;
  onChange(value: string): void;
}

type ControlProps = Omit<Props, 'label'> & Omit<ComponentProps<'select'>, keyof Props>;

function Control({ options, onChange, className = '', ...rest }: ControlProps): ReactNode {
  return (
    <div className="relative min-w-0">
      <select
        className={`input appearance-none truncate pr-8 disabled:text-muted ${className}`}
        disabled={options.length === 0}
        onChange={(event) => onChange(event.target.value)}
        {...rest}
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
  );
}

export function Select({ label, ...rest }: Props): ReactNode {
  return <Labelled label={label}>{(id) => <Control id={id} {...rest} />}</Labelled>;
}

/** For a toolbar, where the chosen option says enough. */
export function Picker({ label, ...rest }: Props): ReactNode {
  return (
    <Control
      aria-label={label}
      className="text-ink pointer-fine:min-h-8 pointer-fine:py-1 pointer-fine:text-sm sm:field-sizing-content sm:max-w-56"
      {...rest}
    />
  );
}
