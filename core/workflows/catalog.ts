import { Catalog } from '../engine/catalog.ts';
import { extend } from './change/extend.ts';
import { changeSteps, quick } from './change/quick.ts';
import { itemSteps } from './items/items.ts';
import { merge } from './merge/merge.ts';
import { resolveSteps } from './merge/resolve.ts';
import { ownSteps, ownWorkflow } from './own/compile.ts';
import { buildSteps } from './plan/build.ts';
import { planSteps } from './plan/planning.ts';
import { full, standard } from './plan/workflows.ts';
import { push } from './push/push.ts';
import { questionSteps } from './questions/asking.ts';
import { amended, reviewBranch } from './review/branch.ts';
import { reviewSteps } from './review/round.ts';
import { specSteps } from './spec/specifying.ts';

export const catalog = new Catalog(
  [
    changeSteps,
    reviewSteps,
    questionSteps,
    specSteps,
    planSteps,
    buildSteps,
    itemSteps,
    resolveSteps,
    ownSteps,
    extend,
    amended,
    merge,
    push,
  ].flat(),
  { quick, standard, full, review: reviewBranch },
  ownWorkflow,
);
