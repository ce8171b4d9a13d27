import { type ReactNode, startTransition, use, useEffect, useRef, useState } from 'react';
import { DiffSetting } from './setting.ts';

const watchers = new WeakMap<Element, (entry: IntersectionObserverEntry) => void>();
const observer = new IntersectionObserver(
  (entries) =>
    // A transition is drawn in slices, so scrolling goes on meanwhile.
    startTransition(() => {
      for (const entry of entries) watchers.get(entry.target)?.(entry);
    }),
  { rootMargin: '800px 0px' },
);

interface Props {
  /** Its likely height in pixels, until it has been drawn once. */
  estimate: number;
  /** Once a person has clicked in it, it stays, with its state. If all stayed, each frame would cost more than the last. */
  stays?: boolean;
  children: ReactNode;
}

/** Draws its children only near the screen, and otherwise holds their place. */
export function WhenNear({ estimate, stays, children }: Props): ReactNode {
  const { isEager } = use(DiffSetting);
  const box = useRef<HTMLDivElement>(null);
  const [isNear, setIsNear] = useState(false);
  const [measured, setMeasured] = useState<number>();
  const [isUsed, setIsUsed] = useState(false);
  const isSettled = isEager || isUsed;

  useEffect(() => {
    const element = box.current;
    if (!element || isSettled) return;
    watchers.set(element, ({ isIntersecting, boundingClientRect }) => {
      if (element.hasChildNodes()) setMeasured(boundingClientRect.height);
      setIsNear(isIntersecting || element.contains(document.activeElement));
    });
    observer.observe(element);
    return () => observer.unobserve(element);
  }, [isSettled]);

  const isDrawn = isSettled || isNear;
  return (
    <div
      ref={box}
      onClickCapture={stays ? () => setIsUsed(true) : undefined}
      style={isDrawn ? undefined : { height: measured ?? estimate }}
    >
      {isDrawn && children}
    </div>
  );
}
