import { defineStep } from '../../engine/step.ts';
import { jobs } from '../../protocol/jobs.ts';
import { attack, review } from './reviewers.ts';
import { scope } from './scope.ts';

/** Code, and no model, holds each claim against the files. */
export const verify = defineStep({
  kind: 'job',
  name: 'verify',
  version: 1,
  output: jobs['verify@1'].result,
  job({ task, checkpoint, runsSince }) {
    const claims = [review, attack].flatMap((step) =>
      runsSince(scope, step)
        .flatMap(({ output }) => output?.claims ?? [])
        .map((claim) => ({
          ...claim,
          source: step === attack ? ('adversary' as const) : ('review' as const),
        })),
    );
    return { type: 'verify@1', input: { repo: task.repo, checkpoint, claims } };
  },
});
