import * as z from 'zod';
import { is, loop, sequence, when } from '../../engine/builder.ts';
import { defineStep } from '../../engine/step.ts';
import { Conflict } from '../../protocol/evidence.ts';
import { fail } from '../../protocol/reasons.ts';
import { someOf } from '../../protocol/text.ts';
import { checks } from '../change/checks.ts';
import { fix } from '../change/fix.ts';
import { triage } from '../change/triage.ts';
import { resolving } from '../merge/resolve.ts';
import { building } from '../plan/build.ts';
import { forked, settled } from '../plan/outputs.ts';
import { report } from '../review/report.ts';
import { reviewRound } from '../review/round.ts';

/** An item starts from all that has been merged so far, or from the conflict that it met. */
const fork = defineStep({
  kind: 'compute',
  ...forked,
  forkFrom: ({ checkpoint }) => checkpoint,
  compute({ taskCheckpoint, outputs }) {
    const clash = outputs(settled).at(-1)?.clash;
    if (!clash) return { checkpoint: taskCheckpoint, from: taskCheckpoint.tree, resolves: false };
    return { checkpoint: { ...taskCheckpoint, tree: clash.conflict.tree }, from: clash.onto, resolves: true };
  },
});

const expectPass = defineStep({
  kind: 'compute',
  name: 'expect-pass',
  version: 1,
  output: z.object({ review: z.boolean() }),
  compute({ task, outputs }) {
    const { failing = [], review = false } = outputs(triage).at(-1) ?? {};
    if (failing.length > 0) fail('item.failing', someOf(failing.map(({ name }) => name)), failing[0]?.detail);
    return { review: review && task.reviewItems === true && !outputs(fork).at(-1)?.resolves };
  },
});

export const integrate = defineStep({
  kind: 'job',
  name: 'integrate',
  version: 1,
  title: 'Merge',
  writes: "task's line",
  output: z.object({ onto: z.string(), conflict: Conflict.optional() }),
  job({ task, taskCheckpoint, checkpoint, outputs }) {
    const from = outputs(fork).at(-1)?.from ?? checkpoint.startTree;
    return {
      type: 'integrate@1',
      input: { repo: task.repo, checkpoint: taskCheckpoint, from, to: checkpoint.tree },
    };
  },
});

const checkAndMend = sequence(
  checks,
  triage,
  loop({ condition: is(triage, 'next', 'fix'), max: 10, onLimit: 'continue' }, fix, checks, triage),
  expectPass,
);

/** One attempt at an item, in a worktree of its own. Only its last step touches the task's tree. */
export const attempt = sequence(
  fork,
  when(is(fork, 'resolves', true), resolving, building),
  checkAndMend,
  when(
    is(expectPass, 'review', true),
    sequence(reviewRound, when(is(report, 'hasWork', true), checkAndMend)),
  ),
  integrate,
);

export const laneSteps = [fork, expectPass, integrate];
