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
  /** Once drawn it stays, with its state. */
  stays?: boolean;
  children: ReactNode;
}

/** Draws its children only near the screen, and otherwise holds their place. */
export function WhenNear({ estimate, stays, children }: Props): ReactNode {
  const { isEager } = use(DiffSetting);
  const box = useRef<HTMLDivElement>(null);
  const [isNear, setIsNear] = useState(false);
  const [measured, setMeasured] = useState<number>();
  const isSettled = isEager || (stays && isNear);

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

  const isDrawn = isEager || isNear;
  return (
    <div ref={box} style={isDrawn ? undefined : { height: measured ?? estimate }}>
      {isDrawn && children}
    </div>
  );
}
