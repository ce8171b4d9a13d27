import { is, loop, sequence } from '../../engine/builder.ts';
import { land } from '../change/quick.ts';
import { merge } from './merge.ts';

/** The base can move again while a person looks at the merged tree, hence the loop. */
export const mergeIntoBase = sequence(
  merge,
  loop({ condition: is(merge, 'merged', false), max: 10, onLimit: 'fail' }, land, merge),
);
