import { is, loop, optional, parallel, sequence } from '../../engine/builder.ts';
import type { Workflow } from '../../engine/catalog.ts';
import { approve } from './approve.ts';
import { baseline } from './baseline.ts';
import { checks } from './checks.ts';
import { commit } from './commit.ts';
import { fix } from './fix.ts';
import { implement } from './implement.ts';
import { prepare } from './prepare.ts';
import { rework } from './rework.ts';
import { triage } from './triage.ts';

const judge = sequence(checks, triage);

const checkAndAsk = sequence(
  judge,
  loop({ condition: is(triage, 'worthFixing', true), max: 3, onLimit: 'continue' }, optional(fix), judge),
  approve,
);

/** Takes whatever is in the worktree to a checked, approved commit. */
export const land = sequence(
  checkAndAsk,
  loop({ condition: is(approve, 'decision', 'reject'), max: 50, onLimit: 'fail' }, rework, checkAndAsk),
  commit,
);

export const quick: Workflow = {
  start: sequence(prepare, parallel(baseline, implement), land),
  takeOver: land,
};

export const changeSteps = [prepare, baseline, implement, checks, triage, fix, approve, rework, commit];
