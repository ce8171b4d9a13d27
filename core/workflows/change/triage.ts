import * as z from 'zod';
import { defineStep, type Step } from '../../engine/step.ts';
import { approve } from './approve.ts';

const Failing = z.object({ name: z.string(), detail: z.string() });
const Triage = z.object({ tree: z.string(), failing: z.array(Failing), worthFixing: z.boolean() });

/** Picks the checks that a fixer should see: what the change broke, and what a person said must pass. */
export const triage: Step<z.infer<typeof Triage>> = defineStep({
  kind: 'compute',
  name: 'triage',
  version: 1,
  output: Triage,
  compute({ task, evidence, outputs }) {
    const mustPass = new Set([...task.mustPass, ...outputs(approve).flatMap((gate) => gate.mustPass ?? [])]);
    const failing = evidence.checks
      .filter(({ name, verdict, blocking }) =>
        mustPass.has(name)
          ? verdict === 'regressed' || verdict === 'pre-existing'
          : blocking && verdict === 'regressed',
      )
      .map(({ name, detail }) => ({ name, detail }));

    // A fixer that left this very tree and these failures would only do so again.
    const triedBefore = outputs(triage).some(
      (earlier) =>
        earlier.tree === evidence.tree &&
        failing.every(({ name }) => earlier.failing.some((tried) => tried.name === name)),
    );
    return { tree: evidence.tree, failing, worthFixing: failing.length > 0 && !triedBefore };
  },
});
