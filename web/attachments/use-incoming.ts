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

/** Takes what is dropped or pasted on `area`, or else anywhere on the page. True while files are held over it. */
export function useIncoming(onPick: (picked: Picked[]) => void, area?: RefObject<Element | null>): boolean {
  const [isOver, setIsOver] = useState(false);
  const handle = useEffectEvent((event: Event) => {
    const { type, target, defaultPrevented } = event;
    const data = event instanceof ClipboardEvent ? event.clipboardData : (event as DragEvent).dataTransfer;
    const isTaken = defaultPrevented || (target instanceof Element && target.closest('dialog'));
    const isOurs = data?.types.includes('Files') && !isTaken && !(type === 'paste' && isFormattedText(data));
    setIsOver(Boolean(isOurs) && type === 'dragover');
    if (!data || !isOurs) return;
    event.preventDefault();
    if (type === 'drop' || type === 'paste') onPick(pickedIn(data));
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop', 'paste'])
      (area?.current ?? document).addEventListener(type, (event) => handle(event), listening);
    return () => listening.abort();
  }, [area]);
  return isOver;
}
