import * as z from 'zod';
import { defineStep } from '../../engine/step.ts';

export const checks = defineStep({
  kind: 'job',
  name: 'checks',
  version: 1,
  title: 'Check the change',
  output: z.object({}),
  job({ task, checkpoint, review }) {
    const standing = review?.findings.filter(
      ({ disposition }) => disposition === 'open' || disposition === 'fixed',
    );
    const kept = standing?.flatMap(({ test }) => test ?? []) ?? [];
    return { type: 'checks@1', input: { repo: task.repo, checkpoint, kept } };
  },
});
