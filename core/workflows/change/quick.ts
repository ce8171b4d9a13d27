import { is, loop, optional, parallel, sequence, when } from '../../engine/builder.ts';
import type { Workflow } from '../../engine/catalog.ts';
import { report } from '../review/report.ts';
import { reviewRound } from '../review/round.ts';
import { approve } from './approve.ts';
import { baseline } from './baseline.ts';
import { checks } from './checks.ts';
import { commit } from './commit.ts';
import { escalate } from './escalate.ts';
import { fix } from './fix.ts';
import { implement } from './implement.ts';
import { leftOut } from './left-out.ts';
import { prepare } from './prepare.ts';
import { rework } from './rework.ts';
import { triage } from './triage.ts';

export const checkAndMend = sequence(
  checks,
  triage,
  loop(
    { condition: { not: is(triage, 'next', 'go on') }, max: 100, onLimit: 'continue' },
    when(is(triage, 'next', 'fix'), sequence(optional(fix), checks), escalate),
    triage,
  ),
);

export const reviewAndMend = when(
  is(triage, 'review', true),
  sequence(reviewRound, when(is(report, 'hasWork', true), checkAndMend)),
);

/** Gathers all the evidence on what is in the worktree, and mends what it can. */
export const examine = sequence(checkAndMend, reviewAndMend);

export const approving = sequence(
  approve,
  loop({ condition: is(approve, 'decision', 'reject'), max: 50, onLimit: 'fail' }, rework, examine, approve),
);

export const approveAndCommit = sequence(approving, commit);

/** Takes whatever is in the worktree to a checked, approved commit. */
export const land = sequence(examine, approveAndCommit);

export const quick: Workflow = {
  start: sequence(prepare, parallel(baseline, implement, leftOut), land),
  takeOver: land,
};

export const changeSteps = [
  prepare,
  leftOut,
  baseline,
  implement,
  checks,
  triage,
  fix,
  escalate,
  approve,
  rework,
  commit,
];
