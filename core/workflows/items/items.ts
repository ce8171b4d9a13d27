import { is, lane, loop, map, sequence } from '../../engine/builder.ts';
import { defineStep, type Named } from '../../engine/step.ts';
import { MAX_PLAN_ITEMS, PlanItem } from '../../protocol/plan.ts';
import { expectChange } from '../plan/build.ts';
import { settled, weighedPlan } from '../plan/outputs.ts';
import { attempt, integrate, laneSteps } from './lane.ts';
import { checkItem, replanItem, rescue, rescuing } from './rescue.ts';

/** An item may meet a conflict with each other one, and still has tries left for a person. */
const MAX_ATTEMPTS = MAX_PLAN_ITEMS + 20;

/** Says, before an item's first attempt and after each, whether there is to be another. */
const settle = defineStep({
  kind: 'compute',
  ...settled,
  remember: ({ next, item }) => ({ item: { ...item, status: next === 'work' ? 'running' : next } }),
  compute({ item: listed, outputs, runsSince }) {
    const earlier = outputs(settled);
    const last = earlier.findLast(({ item }) => item.id === listed?.id);
    if (!last) {
      // Only the items that this one needs come before it.
      const next = earlier.some((other) => other.next === 'dropped') ? 'dropped' : 'work';
      return {
        next,
        item: PlanItem.parse(listed),
        author: outputs(weighedPlan).at(-1)?.author ?? 'agent',
        clash: null,
      } as const;
    }

    const sinceThen = <Output>(step: Named<Output>): Output | undefined =>
      runsSince(settled, step).at(-1)?.output;
    const [merging, decision] = [sinceThen(integrate), sinceThen(rescue)?.decision];
    if (merging?.conflict) return { ...last, clash: { conflict: merging.conflict, onto: merging.onto } };
    if (merging) return { ...last, next: 'merged', clash: null } as const;
    if (decision === 'drop') return { ...last, next: 'dropped', clash: null } as const;
    const anew = decision === 'replan' && sinceThen(replanItem);
    const { id, needs } = last.item;
    return { ...last, ...(anew && { item: { ...anew, id, needs }, author: 'agent' as const }), clash: null };
  },
});

/** Each item starts as soon as those that it needs are merged. */
export const itemsApart = sequence(
  map(
    weighedPlan,
    'items',
    settle,
    loop(
      { condition: is(settle, 'next', 'work'), max: MAX_ATTEMPTS, onLimit: 'fail' },
      lane(attempt, rescuing),
      settle,
    ),
  ),
  expectChange,
);

export const itemSteps = [settle, rescue, replanItem, checkItem, ...laneSteps];
