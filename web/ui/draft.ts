import { useState } from 'react';

function stored<T>(key: string, blank: T): T {
  try {
    return { ...blank, ...JSON.parse(sessionStorage.getItem(key) ?? '{}') };
  } catch {
    return blank;
  }
}

function store(key: string, draft: object): void {
  try {
    sessionStorage.setItem(key, JSON.stringify(draft));
  } catch {
    // Storage is full or switched off. The draft still lasts as long as the page.
  }
}

export function replaceDraft(name: string, draft: object): void {
  store(`draft:${name}`, draft);
}

/** What a person has typed. It survives a reload, and goes with the tab. */
export function useDraft<T extends object>(name: string, blank: T): [T, (edit: Partial<T>) => void] {
  const key = `draft:${name}`;
  const [draft, setDraft] = useState(() => stored(key, blank));
  function edit(changes: Partial<T>): void {
    store(key, { ...stored(key, draft), ...changes });
    setDraft((current) => ({ ...current, ...changes }));
  }
  return [draft, edit];
}
