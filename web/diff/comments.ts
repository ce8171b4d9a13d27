import { useMemo } from 'react';
import { COMMENT_LIMITS } from '../../core/protocol/constants.ts';
import type { LineComment } from '../../core/protocol/form.ts';
import { reveal } from '../../core/protocol/text.ts';
import { useDraft } from '../ui/draft.ts';
import type { Line } from './parse.ts';

type Place = Omit<LineComment, 'text'>;

export function placeOn(path: string, { oldNumber, newNumber, text }: Line): Place {
  const quote = text.trim().slice(0, COMMENT_LIMITS.quoteChars).toWellFormed();
  return { path, side: newNumber === null ? 'old' : 'new', line: newNumber ?? oldNumber ?? 0, quote };
}

/** The quote counts too, so that a comment from an earlier round never shows on a line that took its number. */
export function isAt(a: Place, b: Place): boolean {
  return a.line === b.line && a.side === b.side && a.path === b.path && a.quote === b.quote;
}

export function placeOf({ path, side, line }: Place): string {
  return `${reveal(path)}:${line}${side === 'old' ? ' (removed)' : ''}`;
}

interface Comments {
  /** With those that were opened and are still empty. */
  all: LineComment[];
  written: LineComment[];
  /** Does nothing if the line has one. */
  open(place: Place): void;
  write(comment: LineComment): void;
  remove(place: Place): void;
  clear(): void;
}

/** The comments on a task's lines that this browser has not sent yet. */
export function useComments(taskId: string): Comments {
  const [{ all }, edit] = useDraft(`${taskId}:comments`, { all: [] as LineComment[] });
  const actions = useMemo((): Omit<Comments, 'all' | 'written'> => {
    const change = (to: (held: LineComment[]) => LineComment[]) => edit((draft) => ({ all: to(draft.all) }));
    return {
      open: (place) =>
        change((held) => (held.some((each) => isAt(each, place)) ? held : [...held, { ...place, text: '' }])),
      write: (comment) => change((held) => held.map((each) => (isAt(each, comment) ? comment : each))),
      remove: (place) => change((held) => held.filter((each) => !isAt(each, place))),
      clear: () => change(() => []),
    };
  }, [edit]);
  return { all, written: all.filter(({ text }) => text.trim() !== ''), ...actions };
}
