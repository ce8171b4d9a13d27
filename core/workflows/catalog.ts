import { Catalog } from '../engine/catalog.ts';
import { extend } from './change/extend.ts';
import { changeSteps, quick } from './change/quick.ts';
import { merge } from './merge/merge.ts';
import { push } from './push/push.ts';
import { amended, reviewBranch } from './review/branch.ts';
import { reviewSteps } from './review/round.ts';

export const catalog = new Catalog([...changeSteps, ...reviewSteps, extend, amended, merge, push], {
  quick,
  review: reviewBranch,
});
