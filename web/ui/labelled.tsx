import { type ReactNode, useId } from 'react';

interface Props {
  label: string;
  /** Draws the control, which takes this id. */
  children(id: string): ReactNode;
}

export function Labelled({ label, children }: Props): ReactNode {
  const id = useId();
  return (
    <div className="min-w-0">
      <label htmlFor={id} className="mb-1.5 block text-sm font-medium">
        {label}
      </label>
      {children(id)}
    </div>
  );
}
