import { type Context, defineStep } from '../../engine/step.ts';
import { report } from '../review/report.ts';
import { approve } from './approve.ts';
import { escalate } from './escalate.ts';
import { type Failing, fixed, ROUNDS, type Triage, triaged } from './outputs.ts';

/** Decides whether another fix round is worth its cost. */
export const triage = defineStep({
  kind: 'compute',
  ...triaged,
  compute(context) {
    const { task, evidence, checkpoint, outputs } = context;
    const after = {
      gates: outputs(approve).length,
      escalations: outputs(escalate).length,
      reviews: outputs(report).length,
      fixes: outputs(fixed).length,
    };
    const now = {
      tree: evidence.tree,
      failing: failingChecks(context),
      review: Boolean(task.review) && checkpoint.base === task.base.commit,
      after,
    };
    return { ...now, stuck: null, ...nextMove(context, now) };
  },
});

/** What the change broke, and what a person said must pass. A check that could not run is no fixer's business. */
function failingChecks({ task, evidence, outputs }: Context): Failing[] {
  const mustPass = new Set([...task.mustPass, ...outputs(approve).flatMap((gate) => gate.mustPass ?? [])]);
  return evidence.checks
    .filter(({ name, verdict, blocking }) =>
      mustPass.has(name)
        ? verdict === 'regressed' || verdict === 'pre-existing'
        : blocking && verdict === 'regressed',
    )
    .map(({ name, detail, signature = detail }) => ({ name, detail, signature }));
}

function nextMove(
  { outputs }: Context,
  { tree, failing, after }: Omit<Triage, 'next' | 'stuck'>,
): Pick<Triage, 'next'> & Partial<Triage> {
  const earlier = outputs(triaged);
  const last = earlier.at(-1);
  const isAfterReview = last && after.reviews > last.after.reviews;
  if (isAfterReview && outputs(report).at(-1)?.hasWork) return { next: 'fix' };
  const wasSkipped = last?.next === 'fix' && last.after.fixes === after.fixes;
  if (failing.length === 0 || wasSkipped) return { next: 'go on' };

  const start = ({ gates, escalations, reviews }: Triage['after']): string =>
    `${gates} ${escalations} ${reviews}`;
  const rounds = earlier.filter((round) => start(round.after) === start(after));
  const isAfterEscalation = earlier.at(-rounds.length - 1)?.next === 'escalate';
  const decision = isAfterEscalation ? outputs(escalate).at(-1)?.decision : undefined;
  if (decision === 'accept') return { next: 'go on' };

  // Whoever asks for more rounds knows that the last ones led nowhere.
  const tried = decision === 'more' ? [] : rounds;
  const errors = (checks: Failing[]): string =>
    JSON.stringify(checks.map(({ name, signature }) => [name, signature]));
  const previous = tried.at(-1);
  if (previous && errors(previous.failing) === errors(failing))
    return { next: 'escalate', stuck: 'fix.same_errors_twice' };
  if (tried.some((round) => round.tree === tree)) return { next: 'escalate', stuck: 'fix.tree_seen_before' };
  return rounds.length < ROUNDS ? { next: 'fix' } : { next: 'escalate', stuck: 'fix.round_limit' };
}
