import { is, loop, not, sequence, when } from '../../engine/builder.ts';
import { land } from '../change/quick.ts';
import { merge } from './merge.ts';
import { resolving } from './resolve.ts';

const hasConflict = not({ value: { step: merge.name, path: ['conflict'] }, is: null });

/** The base can move again while a person looks at the merged tree, hence the loop. */
export const mergeIntoBase = sequence(
  merge,
  loop(
    { condition: is(merge, 'merged', false), max: 10, onLimit: 'fail' },
    when(hasConflict, resolving),
    land,
    merge,
  ),
);
