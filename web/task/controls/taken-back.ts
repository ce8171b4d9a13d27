import type { StepView } from '../../../core/protocol/api.ts';

/** The steps that running `origin` again undoes: itself, those that came after it, and any that failed. */
export function takenBack(steps: StepView[], origin: StepView): StepView[] {
  // A step that began before `origin` ended ran beside it, and does not depend on it.
  const follows = (step: StepView): boolean =>
    origin.endedAt !== null &&
    step.startedAt >= origin.endedAt &&
    steps.indexOf(step) > steps.indexOf(origin);
  return steps.filter(
    (step) => !step.superseded && (step === origin || step.status === 'failed' || follows(step)),
  );
}
