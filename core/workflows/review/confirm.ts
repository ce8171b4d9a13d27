import { defineStep } from '../../engine/step.ts';
import { assess } from './assess.ts';
import { tried } from './outputs.ts';
import { scope } from './scope.ts';
import { writeTests } from './write-tests.ts';

export const confirm = defineStep({
  kind: 'job',
  ...tried,
  title: 'Run those tests',
  job(context) {
    const { task, checkpoint, runsSince } = context;
    const written = runsSince(scope, writeTests).flatMap(({ output }) => output?.tests ?? []);
    const survivors = assess(context).filter(({ survived }) => survived);
    const tests = survivors.flatMap((claim) => written.find(({ id }) => id === claim.id) ?? []);
    return { type: 'confirm@1', input: { repo: task.repo, checkpoint, tests } };
  },
});
