import type { ComponentProps, ReactNode } from 'react';

interface Props extends ComponentProps<'input'> {
  type?: 'checkbox' | 'radio';
  label: string;
  hint?: string;
}

export function Checkbox({ type = 'checkbox', label, hint, ...rest }: Props): ReactNode {
  return (
    <label className="flex cursor-pointer gap-2.5 py-1 pointer-coarse:py-3">
      <input type={type} className="mt-0.5 size-4 shrink-0 accent-primary" {...rest} />
      <span>
        {label}
        {hint && <span className="block text-sm text-muted">{hint}</span>}
      </span>
    </label>
  );
}

export function toggled<T>(values: T[], value: T): T[] {
  return values.includes(value) ? values.filter((other) => other !== value) : [...values, value];
}
