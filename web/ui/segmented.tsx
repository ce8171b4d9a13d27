import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props<Value> {
  label: string;
  options: readonly { value: Value; label: string; Icon: LucideIcon }[];
  value: Value;
  onChange(value: Value): void;
}

/** A choice between a few ways to show one thing. */
export function Segmented<Value>({ label, options, value, onChange }: Props<Value>): ReactNode {
  return (
    <fieldset aria-label={label} className="flex shrink-0 rounded-md bg-ink/6 p-0.5">
      {options.map(({ Icon, ...option }) => (
        <button
          key={option.label}
          type="button"
          aria-pressed={option.value === value}
          className="flex h-7 items-center gap-1.5 rounded-[5px] px-2.5 text-sm font-medium whitespace-nowrap text-muted hover:text-ink aria-pressed:bg-[light-dark(#fff,var(--color-edge))] aria-pressed:text-ink aria-pressed:shadow-xs pointer-coarse:h-10 pointer-coarse:px-3"
          onClick={() => onChange(option.value)}
        >
          <Icon />
          <span className="max-sm:sr-only">{option.label}</span>
        </button>
      ))}
    </fieldset>
  );
}
