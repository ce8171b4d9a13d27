import { createContext } from 'react';
import type { LineComment } from '../../core/protocol/form.ts';

export type Side = LineComment['side'];

/** What a diff can do beyond showing its text. Without any of it, the text alone is enough. */
export interface Abilities {
  /** The address of a whole file, for more context and for images. */
  fileUrl?: (path: string, side: Side) => string;
  /** The task whose lines take comments, and on which sides. */
  commenting?: { taskId: string; sides: Side[] };
}

export interface Setting extends Abilities {
  isSplit: boolean;
  /** The diff is small enough to draw whole, which lets the browser's own search find all of it. */
  isEager: boolean;
}

export const DiffSetting = createContext<Setting>({ isSplit: false, isEager: true });
