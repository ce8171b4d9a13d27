import type { ComponentProps, ReactNode } from 'react';
import { Labelled } from './labelled.tsx';

interface Props extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: string;
  onChange(value: string): void;
}

export function TextField({ label, onChange, ...rest }: Props): ReactNode {
  return (
    <Labelled label={label}>
      {(id) => (
        <input
          id={id}
          className="input"
          autoCapitalize="none"
          onChange={(event) => onChange(event.target.value)}
          {...rest}
        />
      )}
    </Labelled>
  );
}
