import { type RefObject, useEffect, useRef, useState } from 'react';

const NEAR_END_PX = 24;

interface Follow {
  scroller: RefObject<HTMLElement | null>;
  following: boolean;
  setFollowing(following: boolean): void;
}

/** Keeps a scrolling box at its end as its one child grows, until the reader scrolls up. */
export function useFollow(): Follow {
  const scroller = useRef<HTMLElement>(null);
  const [following, setFollowing] = useState(true);

  useEffect(() => {
    const box = scroller.current;
    if (!box?.firstElementChild) return;
    let lastTop = box.scrollTop;

    // Growth also moves the end away, so only a move upwards counts as the reader's.
    function onScroll(this: HTMLElement): void {
      if (this.scrollHeight - this.scrollTop - this.clientHeight < NEAR_END_PX) setFollowing(true);
      else if (this.scrollTop < lastTop) setFollowing(false);
      lastTop = this.scrollTop;
    }
    const growth = new ResizeObserver(() => {
      box.scrollTop = box.scrollHeight;
      lastTop = box.scrollTop;
    });

    box.addEventListener('scroll', onScroll);
    if (following) growth.observe(box.firstElementChild);
    return () => {
      box.removeEventListener('scroll', onScroll);
      growth.disconnect();
    };
  }, [following]);

  return { scroller, following, setFollowing };
}
