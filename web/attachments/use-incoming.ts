import { type RefObject, useEffect, useEffectEvent, useState } from 'react';
import type { Picked } from './uploads.ts';

/** Office programs put a picture of copied text beside the text, which is what the person means. */
function isFormattedText({ types }: DataTransfer): boolean {
  return types.includes('text/plain') && types.includes('text/html');
}

function pickedIn({ items }: DataTransfer): Picked[] {
  return [...items].flatMap((item): Picked | [] => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? (entry as FileSystemDirectoryEntry) : (item.getAsFile() ?? []);
  });
}

/** A dialog or another field is where the person is working. */
function isElsewhere(target: EventTarget | null, area: Element | null | undefined): boolean {
  const place = target instanceof Element && target.closest('dialog, fieldset:has([type=file])');
  return Boolean(place) && place !== area;
}

/** Takes what is dropped on `area`, or else on the page, and what is pasted. True while files are held over it. */
export function useIncoming(onPick: (picked: Picked[]) => void, area?: RefObject<Element | null>): boolean {
  const [isOver, setIsOver] = useState(false);
  const handle = useEffectEvent((event: Event) => {
    const { type, target, defaultPrevented } = event;
    const data = event instanceof ClipboardEvent ? event.clipboardData : (event as DragEvent).dataTransfer;
    const isTaken = defaultPrevented || isElsewhere(target, area?.current);
    const isOurs = data?.types.includes('Files') && !isTaken && !(type === 'paste' && isFormattedText(data));
    setIsOver(Boolean(isOurs) && type === 'dragover');
    if (!data || !isOurs) return;
    event.preventDefault();
    if (type === 'drop' || type === 'paste') onPick(pickedIn(data));
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'])
      (area?.current ?? document).addEventListener(type, (event) => handle(event), listening);
    // A field has the first claim on what is pasted, ahead of the page.
    document.addEventListener('paste', (event) => handle(event), {
      signal: listening.signal,
      capture: Boolean(area),
    });
    return () => listening.abort();
  }, [area]);
  return isOver;
}
