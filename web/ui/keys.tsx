import {
  type KeyboardEvent as ReactKeyboardEvent,
  type ReactNode,
  useEffectEvent,
  useLayoutEffect,
} from 'react';

export const MODIFIER = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';
export const SUBMIT_KEYS = `${MODIFIER} ↵`;

/** Single-key shortcuts. They rest while the person types, and behind a dialog. */
export function useShortcuts(actions: Record<string, () => unknown>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const typing =
      event.target instanceof Element && event.target.matches('input:not([type=checkbox]), textarea, select');
    const action = document.querySelector('dialog[open]') ? undefined : actions[event.key];
    if (!action || typing || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  useLayoutEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
}

export function submitOnModEnter(event: ReactKeyboardEvent<HTMLFormElement>): void {
  if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.currentTarget.requestSubmit();
}

/** A hint beside a control's label. */
export function Key({ children }: { children: string }): ReactNode {
  return (
    <span
      aria-hidden
      className="rounded border border-current/25 px-1 text-[11px]/4 font-medium pointer-coarse:hidden"
    >
      {children}
    </span>
  );
}
