import { useCallback, useState, useSyncExternalStore } from 'react';

const PREFIX = 'draft:';
const KEPT_MS = 30 * 24 * 60 * 60_000;

interface Stored {
  at: number;
  draft: object;
}

/** Every draft that is in use, so that all who show one agree, even where storage fails. */
const held = new Map<string, object>();
const listeners = new Set<() => void>();

function stored(key: string): Stored | null {
  try {
    return JSON.parse(localStorage.getItem(key) ?? 'null');
  } catch {
    return null;
  }
}

function read<T extends object>(key: string, blank: T): T {
  if (!held.has(key)) held.set(key, { ...blank, ...stored(key)?.draft });
  return held.get(key) as T;
}

function write(key: string, draft: object): void {
  held.set(key, draft);
  try {
    localStorage.setItem(key, JSON.stringify({ at: Date.now(), draft } satisfies Stored));
  } catch {
    // Storage is full or switched off. The draft still lasts as long as the page.
  }
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** By default, all of them. */
export function forgetDrafts(before = Number.POSITIVE_INFINITY): void {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(PREFIX) && (stored(key)?.at ?? 0) < before) localStorage.removeItem(key);
  }
}

/** Drops stale drafts, and takes up what is typed in other tabs, so that no tab overwrites it. */
export function tendDrafts(): void {
  forgetDrafts(Date.now() - KEPT_MS);
  addEventListener('storage', ({ key }) => {
    if (key && held.delete(key)) for (const listener of listeners) listener();
  });
}

export function readDraft<T extends object>(name: string, blank: T): T {
  return read(PREFIX + name, blank);
}

export function replaceDraft(name: string, draft: object): void {
  write(PREFIX + name, draft);
}

export type EditDraft<T> = (changes: Partial<T> | ((current: T) => Partial<T>)) => void;

/** What a person has typed or ticked. It stays in this browser, through a reload or a closed tab. */
export function useDraft<T extends object>(name: string, initial: T): [T, EditDraft<T>] {
  const key = PREFIX + name;
  const [blank] = useState(initial);
  const edit = useCallback<EditDraft<T>>(
    (changes) => {
      const current = read(key, blank);
      write(key, { ...current, ...(typeof changes === 'function' ? changes(current) : changes) });
    },
    [key, blank],
  );
  return [useSyncExternalStore(subscribe, () => read(key, blank)), edit];
}
