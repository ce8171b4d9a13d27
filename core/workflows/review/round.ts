import { is, map, optional, parallel, sequence, when } from '../../engine/builder.ts';
import { addTests } from './add-tests.ts';
import { confirm } from './confirm.ts';
import { pick } from './pick.ts';
import { refute } from './refute.ts';
import { report } from './report.ts';
import { attack, review } from './reviewers.ts';
import { scope } from './scope.ts';
import { tally } from './tally.ts';
import { verify } from './verify.ts';
import { writeTests } from './write-tests.ts';

/** With nothing to report, it costs one agent run for each part of the change. */
export const reviewRound = sequence(
  scope,
  tally,
  parallel(map(scope, 'parts', optional(review)), when(is(tally, 'attack', true), optional(attack))),
  verify,
  tally,
  when(is(tally, 'refute', true), sequence(optional(refute), tally)),
  when(is(tally, 'test', true), sequence(optional(writeTests), optional(confirm), tally)),
  when(is(tally, 'pick', true), sequence(pick, tally)),
  when(is(tally, 'add', true), addTests),
  report,
);

export const reviewSteps = [
  scope,
  tally,
  review,
  attack,
  verify,
  refute,
  writeTests,
  confirm,
  pick,
  addTests,
  report,
];
