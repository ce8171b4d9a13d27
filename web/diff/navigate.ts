/** Just below where a file comes to rest when it is scrolled to. */
const READING_LINE_PX = 100;

function fileElement(index: number): HTMLElement | null {
  return document.querySelector(`[data-file="${index}"]`);
}

/** The file that the person is at: the one with the focus while that is on the screen, or else the topmost. */
export function currentFile(): number {
  const files = [...document.querySelectorAll<HTMLElement>('[data-file]')];
  const focused = document.activeElement?.closest<HTMLElement>('[data-file]');
  const isPassed = (file: HTMLElement): boolean => file.getBoundingClientRect().bottom <= READING_LINE_PX;
  if (focused && !isPassed(focused) && focused.getBoundingClientRect().top < innerHeight)
    return files.indexOf(focused);
  // By halves, since this runs on every scroll.
  let [low, high] = [0, files.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPassed(files[middle] as HTMLElement)) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function goToFile(index: number): void {
  fileElement(index)?.focus({ preventScroll: true });
  fileElement(index)?.scrollIntoView();
}

/** From above the diff, the first step leads to the first file. */
export function stepThroughFiles(step: 1 | -1): void {
  const current = currentFile();
  const element = fileElement(current);
  const isReached =
    element?.contains(document.activeElement) ||
    (element?.getBoundingClientRect().top ?? 0) <= READING_LINE_PX;
  goToFile(isReached ? current + step : current);
}

/** Folding a file whose top has gone by would otherwise leave the person somewhere in a later one. */
export function keepInSight(index: number): void {
  if ((fileElement(index)?.getBoundingClientRect().top ?? 0) < 0) fileElement(index)?.scrollIntoView();
}

export function focusFirstChange(): void {
  fileElement(currentFile())?.querySelector<HTMLElement>('[data-gutter]:not([data-gutter=context])')?.focus();
}
