import type { ComponentProps, ReactNode } from 'react';
import { Spinner } from './loading.tsx';

const LOOKS = {
  primary: 'bg-primary text-white shadow-xs hover:not-disabled:brightness-110',
  danger: 'bg-danger text-white shadow-xs hover:not-disabled:brightness-110',
  plain: 'border border-edge bg-surface shadow-xs hover:not-disabled:bg-subtle',
  quiet: 'text-muted hover:not-disabled:bg-ink/6 hover:not-disabled:text-ink',
};
type Look = keyof typeof LOOKS;

/** For links that stand among buttons. */
export function buttonStyle(look: Look): string {
  return `inline-flex h-8 shrink-0 items-center justify-center gap-1.5 rounded-md px-3 text-sm font-medium whitespace-nowrap disabled:opacity-50 pointer-coarse:h-11 pointer-coarse:text-base ${LOOKS[look]}`;
}

interface Props extends ComponentProps<'button'> {
  look?: Look;
  busy?: boolean;
}

export function Button({
  look = 'plain',
  busy,
  disabled,
  className = '',
  children,
  ...rest
}: Props): ReactNode {
  return (
    <button
      type="button"
      disabled={busy || disabled}
      className={`${buttonStyle(look)} ${className}`}
      {...rest}
    >
      {busy && <Spinner />}
      {children}
    </button>
  );
}
