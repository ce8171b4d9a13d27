import * as z from 'zod';
import { type Context, defineStep } from '../../engine/step.ts';
import { DIMENSIONS } from '../../protocol/dimensions.ts';
import { type Finding, Review } from '../../protocol/review.ts';
import { someOf } from '../../protocol/text.ts';
import { assess, isPickable } from './assess.ts';
import { attack, review } from './reviewers.ts';
import { scope } from './scope.ts';
import { verify } from './verify.ts';

const Report = z.object({ review: Review, toFix: z.array(z.string()), hasWork: z.boolean() });

/** Turns a round's claims into the findings that the task keeps. */
export const report = defineStep({
  kind: 'compute',
  name: 'report',
  version: 1,
  output: Report,
  remember: ({ review }) => ({ review }),
  compute(context) {
    const claims = assess(context).map((claim, index) => ({
      ...claim,
      id: `F${context.findingCount + index + 1}`,
    }));
    const findings = claims.map((claim): Finding => {
      const isPassedOver = isPickable(claim) && !claim.mustFix;
      const disposition = claim.standing === 'refuted' ? 'refuted' : isPassedOver ? 'dismissed' : 'open';
      return { ...claim, disposition, test: claim.mustFix ? claim.test : null };
    });
    const toFix = claims.filter(({ mustFix }) => mustFix).map(({ id }) => id);
    return { review: { ...coverage(context), findings }, toFix, hasWork: toFix.length > 0 };
  },
});

function coverage({ task, isInLane, outputs, runsSince }: Context): Omit<Review, 'findings'> {
  const { tree = '', parts = [], leftOut = [], isCut = false } = outputs(scope).at(-1) ?? {};
  const { dropped = 0, overflow = 0 } = outputs(verify).at(-1) ?? {};
  const read = runsSince(scope, review).flatMap(({ item, output }) => (output ? [item?.id] : []));
  const unread = parts.filter(({ id }) => !read.includes(id)).flatMap(({ paths }) => paths);
  const wasAttacked =
    !task.review?.adversarial || isInLane || runsSince(scope, attack).some(({ output }) => output);
  const otherDimensions = DIMENSIONS.filter((name) => !task.review?.dimensions.includes(name));

  const failures = [
    unread.length > 0 && `No usable review came for ${someOf([...new Set(unread)])}.`,
    !wasAttacked && 'The adversarial pass gave no usable reply.',
    overflow > 0 && `The ${overflow} least severe claims were not looked into.`,
  ].filter((sentence) => sentence !== false);
  const choices =
    otherDimensions.length > 0 ? [`These dimensions were not chosen: ${otherDimensions.join(', ')}.`] : [];
  return {
    tree,
    dropped,
    incomplete: isCut || failures.length > 0,
    notReviewed: [...failures, ...leftOut, ...choices],
  };
}
